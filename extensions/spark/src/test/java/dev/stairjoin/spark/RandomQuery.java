package dev.stairjoin.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random ranked join of views t0, t1 and so on, whose columns are id, k, j and x. */
final class RandomQuery {
  /** Values of x, from u, which is uniform in [0, 1), and from the row's k. */
  private static final List<String> KIND =
      List.of(
          "u",
          "u * u * u",
          "floor(u * 5) / 4D",
          "least(u, 0.7D)",
          "if(id % 7 = 0, NULL, u)",
          "if(u < 0.5, if(id % 2 = 0, 0D, -0D), u)",
          "-u",
          "(k + u) / 50",
          "1 - (k + u) / 51",
          "cast(u AS FLOAT)",
          "cast(u * 100 AS INT)",
          "cast(u * 100 AS TINYINT)",
          "cast(u AS DECIMAL(4, 3))",
          "cast(u AS DECIMAL(38, 18))",
          "0.5BD + cast(cast(u * 90 AS INT) * 1e-19BD AS DECIMAL(21, 20))",
          "9007199254740000L + cast(u * 3000 AS INT)");

  private static final List<String> UNKIND =
      List.of(
          "u - 0.5",
          "if(id % 50 = 0, double('NaN'), u)",
          "if(id % 50 = 0, double('Infinity'), u)",
          "if(id % 50 = 0, double('-Infinity'), u)",
          "cast(u * 2147483647 AS INT)",
          "u * 1e308",
          "u * 1e-320",
          "cast(u * 1e37 AS DECIMAL(38, 0))",
          "cast(NULL AS DOUBLE)");

  private static final List<String> TERMS =
      List.of(
          "%s",
          "%s",
          "%s",
          "%s",
          "%s",
          "(0.3 * %s)",
          "(1 - %s)",
          "coalesce(%s, 0)",
          "sqrt(%s)",
          "ln(%s)",
          "round(%s, 1)",
          "abs(%s)",
          "(%s / 3)");

  private static final List<String> FOLDS =
      List.of(
          "(%s * %s)",
          "(%s * %s)",
          "(%s * %s)",
          "(%s + %s)",
          "(%s + %s)",
          "(%s - %s)",
          "(%s / (%s + 2))",
          "least(%s, %s)",
          "greatest(%s, %s)",
          "round(%s + %s, 1)",
          "cast(%s + %s AS DECIMAL(20, 2))");

  private static final List<String> JOINS =
      List.of(
          "%1$s.k = %2$s.k",
          "%1$s.k = %2$s.k",
          "%1$s.j = %2$s.k",
          "%1$s.k = %2$s.k AND %1$s.j <=> %2$s.j",
          "%1$s.k = %2$s.k AND %1$s.id < %2$s.id",
          "%1$s.k = %2$s.k AND (%1$s.id + %2$s.id) %% 11 = 0",
          "cast(%1$s.k AS STRING) = cast(%2$s.j AS STRING)",
          "%1$s.k * -1D = %2$s.k * -1D",
          "%1$s.id = %2$s.id",
          "%1$s.id BETWEEN %2$s.id - 1 AND %2$s.id + 1");

  final List<String> tables = new ArrayList<>();
  final String sql;

  /** Whether any rows are right that tie with the first or the last. The score is column 0. */
  final boolean hasFreeTies;

  final boolean isOrdered;
  private final Random random;

  RandomQuery(Random random) {
    this.random = random;
    int inputs = random.nextInt(4) == 0 ? 3 + random.nextInt(4) / 3 : 2;
    String x = pick(KIND);
    StringBuilder from = new StringBuilder("t0 a0");
    String score = pick(TERMS).formatted("a0.x");
    tables.add(table(x, inputs));
    for (int i = 1; i < inputs; i++) {
      int choice = random.nextInt(12);
      if (choice > 0) {
        tables.add(table(choice == 1 ? pick(UNKIND) : choice < 6 ? pick(KIND) : x, inputs));
      }
      String on = pick(JOINS).formatted("a" + random.nextInt(i), "a" + i);
      from.append(" JOIN t%d a%d ON %s".formatted(tables.size() - 1, i, on));
      if (random.nextInt(10) > 0) {
        score = pick(FOLDS).formatted(score, pick(TERMS).formatted("a" + i + ".x"));
      }
    }
    String ids =
        IntStream.range(0, inputs).mapToObj(i -> "a" + i + ".id").collect(Collectors.joining(", "));
    isOrdered = random.nextInt(4) > 0;
    boolean descending = random.nextInt(3) > 0;
    String where = pick(List.of("true", "true", "a0.id % 3 > 0", "a1.x >= 0", "a1.id < 9"));
    if (!isOrdered || random.nextInt(6) == 0) {
      String test = descending ? pick(List.of(">", ">=")) : pick(List.of("<", "<="));
      where +=
          " AND %s %s %s".formatted(score, test, pick(List.of("0", "0.25", "0.75", "1", "90")));
    }
    String ties = pick(List.of("", ", " + ids, ", cast(a1.id AS STRING) DESC, " + ids));
    hasFreeTies = isOrdered && ties.isEmpty();
    String order =
        " ORDER BY score %s %s%s LIMIT %d OFFSET %d"
            .formatted(
                descending ? "DESC" : "ASC",
                pick(List.of("", "NULLS FIRST", "NULLS LAST")),
                ties,
                pick(List.of(1, 3, 10, 40, 500)),
                pick(List.of(0, 0, 4)));
    sql =
        "SELECT %s AS score, %s FROM %s WHERE %s%s"
            .formatted(score, ids, from, where, isOrdered ? order : "");
  }

  private String table(String x, int inputs) {
    return """
    SELECT id, k, nullif(id %% 9, 4) AS j, %s AS x
    FROM (SELECT id, id %% 50 AS k, pmod(xxhash64(id, %d), 1009) / 1009D AS u FROM range(0, %d, 1, 2))
    """
        .formatted(x, random.nextInt(1000), inputs > 2 ? 150 : pick(List.of(30, 300, 300, 1500)));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
