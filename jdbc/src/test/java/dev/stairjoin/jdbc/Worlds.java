package dev.stairjoin.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Random queries over 15 uncertain rows, evaluated in every possible world. A row carries the set
 * of worlds in which it exists, so a join intersects those sets and a merge unites them.
 */
final class Worlds {
  private static final int ROWS = 5;
  private static final int WORLDS = 1 << 3 * ROWS;

  record Row(Integer a, Integer b, BitSet worlds) {
    List<Integer> values() {
      return Arrays.asList(a, b);
    }
  }

  /** A FROM item with the columns a and b, and its rows. */
  record Relation(String sql, List<Row> rows) {}

  private final Random random;
  private final Database database;
  private final double[] weights = new double[WORLDS];
  private final List<Relation> tables = new ArrayList<>();
  private int names;

  /** Creates the tables: t0 and t1 are uncertain, t2 declares its confidence, t3 is certain. */
  Worlds(Database database, long seed) throws SQLException {
    this.database = database;
    this.random = new Random(seed);
    Arrays.fill(weights, 1);
    for (int table = 0; table < 4; table++) {
      String column = table < 2 ? "conf" : "p";
      database.run("CREATE TABLE t%d (a INTEGER, b INTEGER, %s DOUBLE)".formatted(table, column));
      List<Row> rows = new ArrayList<>();
      for (int i = 0; i < ROWS; i++) {
        double p = (1 + random.nextInt(999)) / 1000.0;
        Row row = new Row(value(), value(), table < 3 ? event(table * ROWS + i, p) : everywhere());
        database.run("INSERT INTO t%d VALUES (%s, %s, %s)".formatted(table, row.a, row.b, p));
        rows.add(row);
      }
      tables.add(new Relation(table == 2 ? "(SELECT a, b, p AS conf FROM t2)" : "t" + table, rows));
    }
  }

  double probability(Row row) {
    // A stream's sum is compensated, which keeps the error far below the tests' tolerance.
    return row.worlds.stream().mapToDouble(world -> weights[world]).sum();
  }

  /** Returns a query that depends on an uncertain table. */
  Relation query(int depth) throws SQLException {
    if (depth == 0) {
      return tables.get(random.nextInt(3));
    }
    Relation x = query(random.nextInt(3) == 0 ? 0 : depth - 1);
    Relation y = random.nextInt(6) == 0 ? tables.get(3) : query(random.nextInt(depth));
    String l = "x" + names++;
    String r = "y" + names++;
    String from = " FROM %s %s".formatted(x.sql, l);
    String inner = " FROM %s %s".formatted(y.sql, r);
    String select = "SELECT L.a, L.b" + from;
    String join = from + " JOIN " + y.sql + " R ON L.b = R.a";
    Relation result =
        switch (random.nextInt(12)) {
          case 0 -> new Relation("SELECT L.a, R.b" + join, join(x, y));
          case 1, 2 -> new Relation("SELECT DISTINCT L.a, R.b" + join, merge(join(x, y)));
          case 3 ->
              new Relation(
                  "SELECT L.a, L.a AS b" + join + " GROUP BY L.a",
                  merge(join(x, y).stream().map(j -> new Row(j.a, j.a, j.worlds)).toList()));
          case 4 -> new Relation(select + " UNION SELECT a, b" + inner, merge(concat(x, y)));
          case 5 -> new Relation(select + " UNION ALL SELECT a, b" + inner, concat(x, y));
          case 6 ->
              new Relation(
                  select + " WHERE L.b IN (SELECT R.a" + inner + ")",
                  semiJoin(x, y, (p, q) -> equal(p.b, q.a)));
          case 7 ->
              new Relation(
                  select + " WHERE EXISTS (SELECT 1" + inner + " WHERE R.a = L.b AND R.b > 0)",
                  semiJoin(x, y, (p, q) -> equal(p.b, q.a) && less(0, q.b)));
          case 8 ->
              new Relation(
                  select + " WHERE L.a IN (SELECT R.a" + inner + " WHERE L.b < R.b)",
                  semiJoin(x, y, (p, q) -> equal(p.a, q.a) && less(p.b, q.b)));
          case 9 ->
              new Relation(
                  select + " WHERE L.a > 0 AND EXISTS (SELECT *" + inner + " WHERE R.a < R.b)",
                  semiJoin(x, y, (p, q) -> less(0, p.a) && less(q.a, q.b)));
          case 10 -> chain(x, y, from);
          default ->
              new Relation(
                  "SELECT DISTINCT L.b AS a, 1 AS b" + from,
                  merge(x.rows.stream().map(row -> new Row(row.b, 1, row.worlds)).toList()));
        };
    String sql = result.sql.replaceAll("\\bL\\b", l).replaceAll("\\bR\\b", r);
    if (random.nextInt(5) > 0) {
      return new Relation("(" + sql + ")", result.rows);
    }
    database.run("CREATE VIEW v" + l + " AS " + sql);
    return new Relation("v" + l, result.rows);
  }

  /** Three tables in a row, whose lineage no safe plan covers. */
  private Relation chain(Relation x, Relation y, String from) {
    Relation z = tables.get(random.nextInt(3));
    List<Row> paths = join(new Relation("", join(x, y)), z);
    return new Relation(
        "SELECT DISTINCT 0 AS a, z.b%s, %s R, %s z WHERE L.b = R.a AND R.b = z.a"
            .formatted(from, y.sql, z.sql),
        merge(paths.stream().map(path -> new Row(0, path.b, path.worlds)).toList()));
  }

  private static List<Row> join(Relation x, Relation y) {
    List<Row> rows = new ArrayList<>();
    for (Row p : x.rows) {
      y.rows.stream()
          .filter(q -> equal(p.b, q.a))
          .forEach(q -> rows.add(new Row(p.a, q.b, both(p.worlds, q.worlds))));
    }
    return rows;
  }

  private static List<Row> semiJoin(Relation x, Relation y, BiPredicate<Row, Row> matches) {
    List<Row> rows = new ArrayList<>();
    for (Row p : x.rows) {
      BitSet any = new BitSet();
      y.rows.stream().filter(q -> matches.test(p, q)).forEach(q -> any.or(q.worlds));
      if (!any.isEmpty()) {
        rows.add(new Row(p.a, p.b, both(p.worlds, any)));
      }
    }
    return rows;
  }

  static List<Row> merge(List<Row> rows) {
    Map<List<Integer>, Row> merged = new LinkedHashMap<>();
    for (Row row : rows) {
      merged
          .computeIfAbsent(row.values(), key -> new Row(row.a, row.b, new BitSet()))
          .worlds
          .or(row.worlds);
    }
    return List.copyOf(merged.values());
  }

  private static List<Row> concat(Relation x, Relation y) {
    return Stream.concat(x.rows.stream(), y.rows.stream()).toList();
  }

  private static BitSet both(BitSet a, BitSet b) {
    BitSet both = (BitSet) a.clone();
    both.and(b);
    return both;
  }

  private static boolean equal(Integer a, Integer b) {
    return a != null && a.equals(b);
  }

  private static boolean less(Integer a, Integer b) {
    return a != null && b != null && a < b;
  }

  private Integer value() {
    return random.nextInt(12) == 0 ? null : random.nextInt(3);
  }

  private BitSet event(int index, double p) {
    BitSet worlds = new BitSet();
    for (int world = 0; world < WORLDS; world++) {
      boolean holds = (world >> index & 1) == 1;
      worlds.set(world, holds);
      weights[world] *= holds ? p : 1 - p;
    }
    return worlds;
  }

  private static BitSet everywhere() {
    BitSet worlds = new BitSet();
    worlds.set(0, WORLDS);
    return worlds;
  }
}
