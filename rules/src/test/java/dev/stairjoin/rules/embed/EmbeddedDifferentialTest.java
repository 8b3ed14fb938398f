package dev.stairjoin.rules.embed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.stairjoin.rules.Monotone;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random ranked queries give the same rows in a stock engine with the rules as without them. */
public class EmbeddedDifferentialTest {
  private static final int QUERIES = Integer.getInteger("embedded.queries", 10);

  private static final List<String> JAVA_SCORES =
      List.of(
          "a.P * b.P",
          "a.P - b.P",
          "a.P * b.SIGNED",
          "LEAST(a.P, b.P)",
          "GREATEST(a.SIGNED, b.P)",
          "COALESCE(a.P, 0) + b.SIGNED",
          "a.BIG + b.BIG",
          "a.BIG * b.SMALL",
          "a.SMALL + b.SMALL",
          "a.PRICE + b.PRICE",
          "a.PRICE * b.PRICE",
          "a.F + b.F",
          "a.F * b.P",
          "BLEND(a.SIGNED, b.SIGNED)");

  private static final List<String> JAVA_JOINS =
      List.of("a.K = b.K", "a.NAME = b.NAME", "a.D = b.D", "a.K = b.SMALL", "a.K < b.K - 3");

  private static final List<String> JAVA_COLUMNS =
      List.of("a.NAME", "b.D", "a.TS", "b.PRICE", "a.FLAG", "a.F", "b.SMALL");

  /** A row with fields of Java's types, in Calcite's custom row format. */
  public static final class Item {
    public int id;
    public int k;
    public Double p;
    public double signed;
    public int big;
    public short small;
    public float f;
    public BigDecimal price;
    public String name;
    public Date d;
    public Timestamp ts;
    public boolean flag;

    Item(int id, Random random) {
      this.id = id;
      k = random.nextInt(6);
      p = random.nextInt(8) == 0 ? null : (Double) (random.nextInt(1, 20) / 20.0);
      signed = random.nextGaussian();
      big = random.nextInt();
      small = (short) random.nextInt(9);
      f = random.nextFloat();
      price = BigDecimal.valueOf(random.nextInt(300), 2);
      name = random.nextInt(8) == 0 ? null : "n" + random.nextInt(5);
      d = Date.valueOf("2020-01-0" + random.nextInt(1, 6));
      ts = new Timestamp(random.nextInt(5) * 1000L);
      flag = random.nextBoolean();
    }
  }

  /** The tables of a reflective schema. */
  public static final class Items {
    public Item[] r;
    public Item[] s;
  }

  @Monotone
  public static double blend(double x, double y) {
    return Math.max(x, 2 * y);
  }

  @ParameterizedTest
  @EnumSource(names = {"HEP", "VOLCANO", "JDBC", "JDBC_TOP_DOWN"})
  void rulesOnAgreeWithRulesOff(Host host) throws Exception {
    Host stock = host.name().contains("JDBC") ? Host.STOCK_JDBC : Host.STOCK;
    int ranked = 0;
    for (int i = 0; i < QUERIES; i++) {
      Random random = new Random(new Random(host.name().hashCode() + 7919L * i).nextLong());
      Consumer<SchemaPlus> tables = tables(random);
      String sql = query(random);
      Host.Answer expected = stock.run(tables, sql);
      Host.Answer actual = host.run(tables, sql);
      String query = "query " + i + ": " + sql + "\n" + actual.plan();
      boolean ordered = sql.contains("ORDER BY") && !sql.endsWith(")");
      assertThat(query, lines(actual, ordered), is(lines(expected, ordered)));
      if (actual.plan().matches("(?s).*(TopK|Sorted)Join.*")) {
        assertThat(query, actual.plan(), not(containsString("EnumerableSort(")));
      }
      ranked += actual.isRanked() ? 1 : 0;
    }
    assertThat(ranked, greaterThan(QUERIES / 2));
  }

  @Test
  void twoJoinsThatPrintAlikeStayApart() throws Exception {
    String top =
        "(SELECT a.ID FROM (SELECT * FROM X UNION ALL SELECT * FROM Y WHERE K < %d) a, Y b WHERE a.K = b.K ORDER BY a.P + b.P DESC NULLS LAST, a.ID LIMIT 20)";
    String sql = top.formatted(1) + " UNION ALL " + top.formatted(5);
    Consumer<SchemaPlus> tables = tables(new Random(1));
    assertThat(
        lines(Host.VOLCANO.run(tables, sql), false), is(lines(Host.STOCK.run(tables, sql), false)));
  }

  private static List<String> lines(Host.Answer answer, boolean ordered) {
    List<String> lines = new ArrayList<>(answer.rows().stream().map(List::toString).toList());
    if (!ordered) {
      lines.sort(Comparator.naturalOrder());
    }
    return lines;
  }

  private static Consumer<SchemaPlus> tables(Random random) {
    Items items = new Items();
    items.r = IntStream.range(0, 30).mapToObj(id -> new Item(id, random)).toArray(Item[]::new);
    items.s = IntStream.range(0, 25).mapToObj(id -> new Item(id, random)).toArray(Item[]::new);
    ListTable x = collated(random);
    ListTable y = collated(random);
    return schema -> {
      schema.add("J", new ReflectiveSchema(items));
      schema.add("X", x);
      schema.add("Y", y);
      schema.add("BLEND", ScalarFunctionImpl.create(EmbeddedDifferentialTest.class, "blend"));
    };
  }

  /** Returns a table in either order of P, with NULLs at either end or none, of either sign. */
  private static ListTable collated(Random random) {
    List<Object[]> rows = ListTable.bestFirst(random.nextLong(), 40, 6, -random.nextInt(2));
    boolean descending = random.nextInt(4) > 0;
    boolean nullsFirst = random.nextBoolean();
    if (!descending) {
      Collections.reverse(rows);
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      rows.add(nullsFirst ? 0 : rows.size(), new Object[] {100 + i, i, null});
    }
    RelFieldCollation order =
        new RelFieldCollation(
            2,
            descending
                ? RelFieldCollation.Direction.DESCENDING
                : RelFieldCollation.Direction.ASCENDING,
            nullsFirst
                ? RelFieldCollation.NullDirection.FIRST
                : RelFieldCollation.NullDirection.LAST);
    return new ListTable("P", rows, RelCollations.of(order));
  }

  private static String query(Random random) {
    boolean java = random.nextInt(3) > 0;
    String score =
        pick(random, java ? JAVA_SCORES : List.of("a.P * b.P", "a.P + b.P", "a.P - b.P"));
    String from =
        "%s a %s %s b ON %s"
            .formatted(
                java ? "J.R" : "X",
                random.nextInt(5) == 0 && !score.startsWith("BLEND") ? "LEFT JOIN" : "JOIN",
                java ? "J.S" : "Y",
                java ? pick(random, JAVA_JOINS) : "a.K = b.K");
    String filter = pick(random, List.of("TRUE", "TRUE", "a.P >= 0.1 AND b.P >= 0", "a.K <> 2"));
    String column = java ? pick(random, JAVA_COLUMNS) : "a.K";
    String direction = pick(random, List.of("DESC", "DESC", "DESC NULLS LAST", "ASC"));
    String body = " FROM " + from + " WHERE " + filter;
    String order = " ORDER BY " + score + " " + direction + ", a.ID, b.ID";
    String select = "SELECT a.ID AS X, b.ID AS Y, " + column + " AS Z, " + score + " AS C" + body;
    return switch (random.nextInt(9)) {
      case 0 -> select + " AND " + score + " >= 0.6";
      case 1 -> select + order;
      case 2 -> "SELECT " + column + body + order;
      case 3 -> "SELECT " + score + body + " ORDER BY 1 " + direction + " LIMIT 4";
      case 4 -> select + " AND " + score + " > 0.3" + order;
      case 5 -> "SELECT Y, C FROM (" + select + order + " LIMIT 12) WHERE C > 0.2 AND (X > 2)";
      case 6 ->
          "SELECT * FROM ("
              + select
              + order
              + " LIMIT 9) WHERE C > 0.2 ORDER BY C "
              + direction
              + ", X, Y";
      case 7 -> "SELECT ID, K FROM J.R UNION ALL (SELECT a.ID, a.K" + body + order + " LIMIT 5)";
      default -> select + order + " LIMIT 7 OFFSET " + random.nextInt(3);
    };
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
