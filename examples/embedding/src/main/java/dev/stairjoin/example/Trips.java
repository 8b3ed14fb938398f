package dev.stairjoin.example;

import dev.stairjoin.rules.Monotone;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.tools.Frameworks;

/** Finds the best pairs of a hotel and a museum in one town, among 50,000 of each. */
public final class Trips {
  private static final int PLACES = 50_000;
  private static final int TOWNS = 500;
  private static final String PAIRS = "FROM hotels h JOIN museums m ON h.town = m.town";

  private Trips() {}

  /** The engine's own function. The annotation lets a join be ranked through it. */
  @Monotone
  public static double appeal(double hotel, double museum) {
    return Math.min(hotel, museum) + hotel;
  }

  public static void main(String[] args) {
    run(System.out);
  }

  static void run(PrintStream out) {
    Random random = new Random(1);
    Places hotels = new Places();
    Places museums = new Places();
    for (int i = 0; i < PLACES; i++) {
      hotels.add("hotel " + i, random.nextInt(TOWNS), random.nextDouble());
      museums.add("museum " + i, random.nextInt(TOWNS), random.nextDouble());
    }
    SchemaPlus schema = Frameworks.createRootSchema(true);
    schema.add("hotels", hotels);
    schema.add("museums", museums);
    schema.add("appeal", Objects.requireNonNull(ScalarFunctionImpl.create(Trips.class, "appeal")));
    Engine engine = new Engine(schema);

    for (String sql :
        List.of(
            "SELECT h.name, m.name, CONF() " + PAIRS + " TOP-K 3",
            "SELECT h.name, m.name " + PAIRS + " ORDER BY appeal(h.liked, m.liked) DESC LIMIT 3")) {
      int before = hotels.rowsRead() + museums.rowsRead();
      out.println(sql);
      engine.query(sql).forEach(row -> out.println("  " + row));
      int read = hotels.rowsRead() + museums.rowsRead() - before;
      out.println("  read " + read + " of " + 2 * PLACES + " rows");
    }
  }
}
