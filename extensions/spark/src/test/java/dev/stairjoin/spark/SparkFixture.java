package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a session of its own, on one local Spark that all test classes share. */
abstract class SparkFixture {
  static final String ENABLED = "spark.stairjoin.enabled";

  private static final SparkSession SHARED =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.sql.extensions", StairjoinExtensions.class.getName())
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.buffer.pageSize", "1m")
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .config("spark.sql.artifact.isolation.enabled", false)
          .getOrCreate();

  @TempDir Path folder;
  SparkSession spark;

  /** The rows of a query, and its physical plan once it has run. */
  record Answer(List<Row> rows, String plan) {
    static Answer of(Dataset<Row> query) {
      return new Answer(query.collectAsList(), query.queryExecution().executedPlan().toString());
    }

    boolean isRewritten() {
      return plan.contains("Stairjoin");
    }

    boolean isPruned() {
      return plan.contains(" rows with ") || plan.contains("no row that can qualify");
    }

    List<String> sorted() {
      return rows.stream().map(Row::toString).sorted().toList();
    }
  }

  @BeforeEach
  void openSession() {
    spark = SHARED.newSession();
  }

  /** Rows (id, k, conf) with the given expressions, in which u is uniform in [0, 1). */
  Dataset<Row> table(int seed, long rows, String key, String conf) {
    return spark
        .range(0, rows, 1, 2)
        .selectExpr("id", "pmod(xxhash64(id, " + seed + "), 1000003) / 1000003D AS u")
        .selectExpr("id", key + " AS k", conf + " AS conf");
  }

  /** Makes views r and s of so many rows, with ten to a key and uniform confidences. */
  void pair(long rows) {
    table(1, rows, "id % " + rows / 10, "u").createOrReplaceTempView("r");
    table(2, rows, "id % " + rows / 10, "u").createOrReplaceTempView("s");
  }

  void view(String name, String sql) {
    spark.sql(sql).createOrReplaceTempView(name);
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  <T> T stock(Supplier<T> action) {
    spark.conf().set(ENABLED, false);
    try {
      return action.get();
    } finally {
      spark.conf().unset(ENABLED);
    }
  }

  /** Checks that a query has the rows that it has in stock Spark, in order if it has one. */
  Answer agreed(Supplier<Dataset<Row>> query) {
    Answer expected = stock(() -> Answer.of(query.get()));
    assertThat(expected.plan, not(containsString("Stairjoin")));
    Answer actual = Answer.of(query.get());
    if (expected.plan.contains("TakeOrdered")) {
      assertThat(actual.plan, actual.rows, is(expected.rows));
    } else {
      assertThat(actual.plan, actual.sorted(), is(expected.sorted()));
    }
    return actual;
  }

  Answer agreed(String sql) {
    return agreed(() -> spark.sql(sql));
  }

  /** Also checks that some input had a floor. */
  Answer pruned(Supplier<Dataset<Row>> query) {
    Answer answer = agreed(query);
    assertThat(answer.plan, answer.isPruned());
    return answer;
  }

  Answer pruned(String sql) {
    return pruned(() -> spark.sql(sql));
  }

  String plan(Dataset<Row> query) {
    return query.queryExecution().executedPlan().toString();
  }
}
