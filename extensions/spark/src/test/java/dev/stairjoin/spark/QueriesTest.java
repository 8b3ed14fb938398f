package dev.stairjoin.spark;

import static org.apache.spark.sql.functions.col;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to write, run and explain a ranked join. */
class QueriesTest extends SparkFixture {
  private static final String JOIN =
      "SELECT r.id AS a, s.id AS b, r.conf * s.conf AS c FROM r JOIN s ON r.k = s.k";
  private static final String TOP = JOIN + " ORDER BY c DESC LIMIT 5";

  @BeforeEach
  void makeTables() {
    pair(3000);
  }

  private Dataset<Row> sorted() {
    Dataset<Row> r = spark.table("r").withColumnRenamed("conf", "p");
    Dataset<Row> s = spark.table("s").select(col("k"), col("conf").as("q"));
    return r.join(s, "k").withColumn("c", col("p").multiply(col("q"))).orderBy(col("c").desc());
  }

  @Test
  void dataFrameActionsPrune() {
    pruned(() -> sorted().limit(7));
    pruned(() -> sorted().select("id").offset(3).limit(4));
    List<Supplier<Object>> actions =
        List.of(
            () -> sorted().head(),
            () -> sorted().takeAsList(3),
            () -> ((org.apache.spark.sql.classic.Dataset<Row>) sorted()).showString(5, 20, false));
    for (Supplier<Object> action : actions) {
      Object expected = stock(action);
      Work work = Work.of(spark, () -> assertThat(action.get(), is(expected)));
      assertThat("rows were shuffled, but few", work.rowsShuffled > 0 && work.rowsShuffled < 2000);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        WITH half AS (SELECT r.id, s.id % 300 AS j, r.conf * s.conf AS c FROM r JOIN s USING (k)
                      WHERE r.id <> s.id)
        SELECT half.id, t.id, half.c * t.conf AS c FROM half JOIN r t ON half.j = t.k
        ORDER BY c DESC, 1, 2 LIMIT 3
        """,
        "SELECT a.id, b.id FROM r a, r b WHERE a.k = b.k ORDER BY a.conf + b.conf, 1, 2 LIMIT 5",
        """
        SELECT u.id, s.id FROM (SELECT * FROM r UNION ALL SELECT -id, k, conf / 2 FROM s) u
        JOIN (SELECT /*+ REPARTITION(3) */ * FROM s) s USING (k)
        ORDER BY u.conf * s.conf DESC LIMIT 5
        """,
        "SELECT r.id, s.id FROM r CROSS JOIN s WHERE s.id < 99 ORDER BY r.conf - s.conf DESC LIMIT 5",
        "SELECT r.id FROM r JOIN s USING (k), range(2) ORDER BY r.conf * s.conf DESC LIMIT 6",
        "SELECT r.id, s.id FROM r JOIN s USING (k) ORDER BY r.conf DESC, 1, 2 LIMIT 5",
        "SELECT r.k, count(*) FROM r JOIN s USING (k) WHERE 0.9 < r.conf * s.conf GROUP BY r.k"
      })
  void shapesOfSqlPrune(String sql) {
    pruned(sql);
  }

  @Test
  void aRankedJoinCanFeedOtherOperators() {
    view("best", TOP);
    assertThat(agreed("SELECT * FROM best x JOIN best y ON x.c <= y.c").rows(), hasSize(15));
    agreed("SELECT id FROM r WHERE id IN (SELECT a FROM best) OR conf > (SELECT max(c) FROM best)");
    agreed(
        "SELECT x.a, s.conf FROM (" + JOIN + " WHERE r.conf * s.conf > 0.97) x JOIN s ON a = id");
  }

  @Test
  void keysMatchUnderTheirCollation() {
    String key = "collate(concat(if(id % 2 = 0, 'k', 'K'), id % 301), 'UTF8_LCASE')";
    table(1, 3000, key, "u").createOrReplaceTempView("r");
    table(2, 3000, key, "u").createOrReplaceTempView("s");
    pruned(TOP);
  }

  @Test
  void sparkJoinsThePrefixesOnKeysOfOtherTypes() {
    table(1, 3000, "array(id % 300)", "u").createOrReplaceTempView("r");
    table(2, 3000, "array(id % 300)", "u").createOrReplaceTempView("s");
    assertThat(pruned(TOP).plan(), containsString("Spark joined"));
    assertThat(pruned(JOIN + " AND r.conf * s.conf > 0.9").plan(), containsString("Spark joined"));
  }

  @Test
  void aUdfMayBeAJoinCondition() {
    UDF2<Long, Long, Boolean> odd = (a, b) -> (a + b) / 300 % 2 == 1;
    spark.udf().register("odd", odd, DataTypes.BooleanType);
    pruned(JOIN + " AND odd(r.id, s.id) ORDER BY c DESC LIMIT 5");
  }

  @Test
  void resultsCanBeWrittenAndCached() {
    List<Row> expected = stock(() -> spark.sql(TOP).collectAsList());
    Work work = Work.of(spark, () -> spark.sql(TOP).write().parquet(path("best")));
    assertThat("rows were shuffled, but few", work.rowsShuffled > 0 && work.rowsShuffled < 2000);
    assertThat(spark.read().parquet(path("best")).collectAsList(), is(expected));

    Dataset<Row> cached = spark.sql(TOP).cache();
    assertThat(cached.collectAsList(), is(expected));
    assertThat(plan(cached), containsString("StairjoinTopK"));
    cached.unpersist();
  }

  @Test
  void explainShowsTheRewriteAndLaunchesNoJob() {
    for (boolean adaptive : new boolean[] {true, false}) {
      spark.conf().set("spark.sql.adaptive.enabled", adaptive);
      Work work =
          Work.of(
              spark,
              () -> {
                for (String mode : List.of("", "EXTENDED", "FORMATTED", "COST")) {
                  assertThat(explain(mode + " " + TOP), containsString("floors on ["));
                }
                assertThat(explain(TOP), containsString("StairjoinTopK limit=5"));
                assertThat(
                    explain(JOIN + " WHERE r.conf * s.conf >= 0.5"),
                    containsString("StairjoinThreshold"));
              });
      assertThat(work.jobs, is(0));
    }
  }

  private String explain(String sql) {
    return spark.sql("EXPLAIN " + sql).collectAsList().get(0).getString(0);
  }

  @Test
  void settingsAreHonouredOrRefused() {
    spark.sql("SET spark.stairjoin.maxLimit = 4");
    assertThat(plan(spark.sql(TOP)), not(containsString("Stairjoin")));
    spark.sql("SET spark.stairjoin.enabled = off");
    assertThat(
        assertThrows(IllegalArgumentException.class, () -> plan(spark.sql(TOP))).getMessage(),
        is("spark.stairjoin.enabled must be true or false, but is 'off'"));
  }
}
