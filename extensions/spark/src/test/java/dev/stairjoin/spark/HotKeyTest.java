package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins with billions of pairs on one key, whose answers are known without making them. */
class HotKeyTest extends SparkFixture {
  private static final int ROWS = 50_000;
  private static final AtomicLong PAIRS = new AtomicLong();
  private static final String JOIN =
      "SELECT r.id, s.id FROM r JOIN s ON r.k = s.k AND counted(r.id, s.id)";

  @BeforeEach
  void countPairs() {
    PAIRS.set(0);
    UDF2<Long, Long, Boolean> counted = (a, b) -> PAIRS.incrementAndGet() > 0;
    spark.udf().register("counted", counted, DataTypes.BooleanType);
  }

  /** The rows from 1000 up share a key. Those before are better, and have no partner. */
  private void tables(String conf) {
    table(1, ROWS, "if(id < 1000, id + 1, 0)", conf).createOrReplaceTempView("r");
    table(2, ROWS, "if(id < 1000, -id - 1, 0)", conf).createOrReplaceTempView("s");
  }

  private void assertAnswer(String sql, String rows) {
    assertThat(spark.sql(sql).collectAsList().toString(), is(rows));
    assertThat(PAIRS.get(), lessThan(20L * ROWS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"128m", "4m"})
  void topKDoesNotMakeThePairs(String memory) {
    spark.conf().set("spark.stairjoin.taskMemory", memory);
    spark.conf().set("spark.stairjoin.pilotRows", ROWS);
    tables("1 / (id + 1)");
    assertAnswer(
        JOIN + " ORDER BY r.conf * s.conf DESC, r.id LIMIT 3",
        "[[1000,1000], [1000,1001], [1001,1000]]");
  }

  @Test
  void norDoTiesThatFurtherKeysBreak() {
    tables("if(id < 1000, 0.9D, 0.5D)");
    assertAnswer(
        JOIN + " ORDER BY r.conf * s.conf DESC, r.id, s.id DESC LIMIT 2",
        "[[1000,49999], [1000,49998]]");
  }

  @Test
  void norDoesAThreshold() {
    tables("CASE WHEN id < 1000 THEN 1D WHEN id = 1000 THEN 0.8D ELSE 0.6D END");
    assertAnswer(JOIN + " WHERE r.conf * s.conf >= 0.5", "[[1000,1000]]");
  }

  @Test
  void norDoesAChainOfThree() {
    tables("1 / (id + 1)");
    assertAnswer(
        JOIN + " JOIN r t ON s.id % 2 = t.id % 2 ORDER BY r.conf * s.conf * t.conf DESC LIMIT 1",
        "[[1000,1000]]");
  }
}
