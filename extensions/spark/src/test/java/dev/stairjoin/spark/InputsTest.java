package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which inputs are pruned, what that saves, and which are left alone. */
class InputsTest extends SparkFixture {
  private static final String JOIN = "SELECT r.id, s.id FROM r JOIN s ON r.k = s.k";
  private static final String TOP = JOIN + " ORDER BY r.conf * s.conf DESC, 1, 2 LIMIT 5";
  private static final AtomicReference<Runnable> MID_QUERY = new AtomicReference<>();

  @ParameterizedTest
  @CsvSource({"parquet, true", "'', false"})
  void floorsReachParquetScans(String v1Sources, boolean adaptive) {
    spark.conf().set("spark.sql.sources.useV1SourceList", v1Sources);
    spark.conf().set("spark.sql.adaptive.enabled", adaptive);
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    clustered("r", table(1, 60_000, "id % 6000", "u * 100"), "conf / 100");
    clustered("s", table(2, 60_000, "id % 6000", "cast(u AS DECIMAL(20, 6))"), "conf");
    Work stock = stock(() -> Work.of(spark, () -> spark.sql(TOP).collectAsList()));
    assertThat(stock.rowsRead, is(120_000L));
    for (String sql : new String[] {TOP, JOIN + " WHERE r.conf * s.conf >= 0.99"}) {
      pruned(sql);
      Work work = Work.of(spark, () -> spark.sql(sql).collectAsList());
      assertThat(work.rowsRead, lessThan(stock.rowsRead / 3));
      assertThat(work.bytesShuffled, lessThan(stock.bytesShuffled / 10));
    }
  }

  /** Makes a view of two Parquet files with small row groups, each file sorted by conf. */
  private void clustered(String name, Dataset<Row> rows, String conf) {
    Dataset<Row> sorted = rows.sortWithinPartitions("conf");
    sorted.write().option("parquet.block.size", 8 << 10).parquet(path(name));
    Dataset<Row> stored = spark.read().parquet(path(name));
    stored.selectExpr("id", "k", conf + " AS conf").createOrReplaceTempView(name);
  }

  @Test
  void theMiddleOfAClusteredTableIsReachedWhenItMatters() {
    clustered("r", table(1, 20_000, "id % 6000", "u"), "conf");
    view("s", "SELECT * FROM r");
    pruned(JOIN + " WHERE r.id < s.id ORDER BY r.conf + s.conf, 1, 2 LIMIT 5");
    pruned(TOP.replace("ORDER", "WHERE r.conf < 0.6 ORDER"));
    pruned(JOIN + " WHERE r.conf * s.conf > 0.7");
  }

  /** Makes a view of two Parquet files that are large enough to be surveyed by their first rows. */
  private void stored(String name, Dataset<Row> rows) {
    rows.write().mode("overwrite").parquet(path(name));
    spark.read().parquet(path(name)).createOrReplaceTempView(name);
  }

  @Test
  void anUnsortedTableIsSurveyedByASample() {
    stored("r", table(1, 400_000, "id % 40000", "u + 1"));
    stored("s", table(2, 400_000, "id % 40000", "cast(u + 1 AS DECIMAL(9, 6))"));
    String sql = TOP.replace("r.conf", "r.CONF");
    pruned(sql);
    // A round reads all 800,000 rows, and so would a whole survey.
    assertThat(Work.of(spark, () -> spark.sql(sql).collectAsList()).rowsRead, lessThan(900_000L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.00001D", "9D", "-9D", "double('NaN')", "double(NULL)"})
  void aValueThatTheSampleLacksStillCounts(String odd) {
    stored("r", table(1, 70_000, "id", "if(id = 69000, %s, u + 1)".formatted(odd)));
    view("s", "SELECT * FROM r");
    Answer answer = agreed(TOP.replace("DESC", "DESC NULLS FIRST"));
    assertThat(answer.rows().get(0).toString(), is("[69000,69000]"));
  }

  @Test
  void theFirstRowsOfSortedFilesAreNoSample() {
    stored("r", table(1, 70_000, "id", "u + 1").sortWithinPartitions("conf"));
    view("s", "SELECT * FROM r");
    pruned(TOP);
    assertThat(Work.of(spark, () -> spark.sql(TOP).collectAsList()).rowsShuffled, lessThan(9000L));
  }

  @Test
  void aScanWhoseLookUpsSeldomFindIsLeftToSpark() {
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "20k");
    stored("r", table(1, 30_000, "id % 3000", "u"));
    stored("s", table(2, 300, "id * 10", "u"));
    assertThat(agreed(TOP).plan(), containsString("only one scan"));
    pruned(TOP.replace("r.k = s.k", "r.k % 10 = s.k % 10 AND r.id < s.id"));
    clustered("sorted", spark.table("r"), "conf");
    pruned(TOP.replace("FROM r", "FROM sorted r"));
  }

  @Test
  void aNanAmongMiddlingValuesIsNotSkipped() {
    Dataset<Row> rows = table(1, 20_000, "id", "if(id = 5000, double('NaN'), id / 2e4)");
    rows.write().option("parquet.block.size", 8 << 10).parquet(path("r"));
    spark.read().parquet(path("r")).createOrReplaceTempView("r");
    view("s", "SELECT * FROM r");
    assertThat(agreed(TOP).rows().get(0).toString(), is("[5000,5000]"));
  }

  @Test
  void partitionedTablesArePrunedUnlessSparkWouldSkipPartitions() {
    table(2, 200, "id % 20", "u").localCheckpoint().createOrReplaceTempView("s");
    table(1, 2000, "id % 2", "u").write().partitionBy("k").parquet(path("r"));
    spark.read().parquet(path("r")).createOrReplaceTempView("r");
    pruned(TOP.replace("ORDER", "WHERE r.k = 1 ORDER"));
    String star = plan(spark.sql(TOP.replace("ORDER", "WHERE s.id = 7 ORDER")));
    assertThat(star, containsString("dynamicpruning"));
    assertThat(star, not(containsString("Stairjoin")));
  }

  @Test
  void orcFilesAreInputs() {
    pair(2000);
    spark.table("r").write().orc(path("r"));
    spark.read().orc(path("r")).createOrReplaceTempView("r");
    pruned(TOP);
  }

  @Test
  void aCacheIsAnInputIfALostBlockWouldBeRebuiltAlike() {
    Dataset<Row> random = spark.sql("SELECT id, id % 200 k, rand(1) conf FROM range(2000)");
    try {
      random.cache().createOrReplaceTempView("r");
      table(2, 2000, "id % 200", "u").createOrReplaceTempView("t");
      cache("SELECT k AS id, k, max(conf) conf FROM t GROUP BY k");
      assertThat(pruned(TOP).plan(), containsString("InMemoryRelation"));
      cache("SELECT k AS id, k, sum(conf) conf FROM t GROUP BY k");
      assertLeftAlone();
      cache("SELECT id, k, rand(1) conf FROM (SELECT /*+ REPARTITION(2) */ * FROM t)");
      assertLeftAlone();
    } finally {
      spark.catalog().clearCache();
    }
  }

  @Test
  void inputsThatMayDifferBetweenScansAreLeftAlone() {
    pair(100);
    Dataset<Row> r = spark.table("r");
    spark.udf().register("model", (UDF1<Double, Double>) x -> x, DataTypes.DoubleType);
    r.write().csv(path("csv"));
    r.write().parquet(path("parquet"));
    Dataset<?>[] inputs = {
      r.selectExpr("id", "k", "rand() AS conf"),
      r.where("rand() < 0.5"),
      r.selectExpr("id", "k", "model(conf) AS conf"),
      r.sample(0.5),
      r.limit(50),
      r.dropDuplicates("k"),
      spark.createDataFrame(r.javaRDD(), r.schema()),
      spark.read().schema(r.schema()).csv(path("csv")),
      spark.read().option("ignoreCorruptFiles", true).parquet(path("parquet"))
    };
    for (Dataset<?> input : inputs) {
      input.createOrReplaceTempView("r");
      assertLeftAlone();
    }
  }

  @Test
  void otherQueriesAreLeftAlone() {
    pair(100);
    String[] queries = {
      TOP.replace("JOIN", "LEFT JOIN"),
      TOP.replace(" LIMIT 5", ""),
      TOP.replace("r.conf * s.conf", "abs(r.conf - s.conf)"),
      TOP.replace("r.conf * s.conf", "r.conf * s.conf * r.id"),
      TOP.replace("r.conf * s.conf", "r.conf * s.conf * rand()"),
      TOP.replace("r.k = s.k", "r.k = s.k WHERE rand() < 0.5"),
      JOIN + " WHERE r.conf >= 0.5"
    };
    for (String sql : queries) {
      assertThat(plan(spark.sql(sql)), not(containsString("Stairjoin")));
    }
  }

  @Test
  void aStreamIsLeftAlone() throws Exception {
    pair(100);
    String threshold = JOIN + " WHERE r.conf * s.conf > 0.5";
    long expected = spark.sql(threshold).count();
    spark.table("r").write().parquet(path("r"));
    spark
        .readStream()
        .schema(spark.table("r").schema())
        .parquet(path("r"))
        .createOrReplaceTempView("r");
    var stream = spark.sql(threshold).writeStream().format("memory").queryName("seen").start();
    try {
      stream.processAllAvailable();
      assertThat(spark.table("seen").count(), is(expected));
    } finally {
      stream.stop();
    }
  }

  /** The new row is negative, which no floor proved before it came would let through. */
  @Test
  void filesThatArriveBetweenRoundsVoidTheFloors() throws IOException {
    table(1, 2000, "id % 200", "u").write().parquet(path("r"));
    spark.sql("SELECT 9999L id, 0L k, -9D conf").write().parquet(path("late"));
    Dataset<Row> r = spark.read().parquet(path("r"));
    r.createOrReplaceTempView("r");
    r.createOrReplaceTempView("s");
    Path late;
    try (var files = Files.newDirectoryStream(folder.resolve("late"), "part-*")) {
      late = files.iterator().next();
    }
    MID_QUERY.set(
        () -> {
          assertThat("moved", late.toFile().renameTo(folder.resolve("r/late.parquet").toFile()));
          r.queryExecution().analyzed().refresh();
        });
    spark
        .udf()
        .register("rare", (UDF2<Long, Long, Boolean>) InputsTest::rare, DataTypes.BooleanType);
    spark.conf().set("spark.stairjoin.pilotRows", 10);
    Answer answer = Answer.of(spark.sql(TOP.replace("s.k", "s.k AND rare(r.id, s.id)")));
    assertThat(answer.plan(), containsString("an input gained files"));
    assertThat(answer.rows().get(0).toString(), is("[9999,9999]"));
  }

  private static boolean rare(long a, long b) {
    Runnable once = MID_QUERY.getAndSet(null);
    if (once != null) {
      once.run();
    }
    return a == b && a % 101 == 0;
  }

  private void cache(String sql) {
    spark.sql(sql).cache().createOrReplaceTempView("s");
  }

  private void assertLeftAlone() {
    assertThat(plan(spark.sql(TOP)), not(containsString("Stairjoin")));
  }
}
