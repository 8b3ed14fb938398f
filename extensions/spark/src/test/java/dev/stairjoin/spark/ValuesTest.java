package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values on which pruning and Spark's own rules could disagree. */
class ValuesTest extends SparkFixture {
  private static final String JOIN =
      "SELECT r.conf * s.conf AS c, r.id, s.id FROM r JOIN s ON r.k = s.k";
  private static final String TOP = JOIN + " ORDER BY c DESC, 2, 3 LIMIT 3";

  private void tables(String r, String s) {
    table(1, 1000, "id % 100", r).localCheckpoint().createOrReplaceTempView("r");
    table(2, 1000, "id % 100", s).localCheckpoint().createOrReplaceTempView("s");
  }

  @ParameterizedTest
  @CsvSource({"DESC, false", "DESC NULLS FIRST, true", "ASC, true", "ASC NULLS LAST, false"})
  void nullsRankWhereSparkPutsThem(String order, boolean first) {
    tables("if(id = 7, NULL, u + 1)", "u + 1");
    Answer answer = pruned(JOIN + " ORDER BY c " + order + ", 2, 3 LIMIT 12");
    assertThat(answer.rows().get(0).isNullAt(0), is(first));
    assertThat(answer.rows().get(11).isNullAt(0), is(false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if(id = 7, double('NaN'), u) | reads a value that is NaN or infinite",
        "if(id = 7, double('-Infinity'), u) | reads a value that is NaN or infinite",
        "if(id = 7, -3, u) | has a factor that takes both signs"
      })
  void whatCannotBeProvedRunsUnchanged(String conf, String reason) {
    tables(conf, conf);
    assertThat(agreed(TOP).plan(), containsString("ran unchanged: the score " + reason));
  }

  @Test
  void aFilterCanRemoveTheRowsThatSpoilTheProof() {
    tables("u - 0.1", "u - 0.1");
    pruned(JOIN + " WHERE r.conf >= 0 AND s.conf >= 0 ORDER BY c DESC, 2, 3 LIMIT 3");
  }

  @Test
  void overflowWrapsOrFailsAsAnsiModeSays() {
    tables("if(id = 7, 2000000000, cast(u * 100 AS INT))", "cast(u * 100 AS INT)");
    spark.conf().set("spark.sql.ansi.enabled", false);
    assertThat(agreed(TOP).plan(), containsString("the score may overflow"));
    spark.conf().set("spark.sql.ansi.enabled", true);
    Exception error = assertThrows(Exception.class, () -> spark.sql(TOP).collectAsList());
    assertThat(error.getMessage(), containsString("ARITHMETIC_OVERFLOW"));
  }

  @Test
  void aTermThatFailsOnARowWithNoPartnerIsNoError() {
    tables("id", "u");
    String sql = "SELECT r.id, s.id FROM r JOIN s ON r.k = s.k + 1";
    Answer answer = agreed(sql + " ORDER BY r.id / r.k * s.conf DESC, 1, 2 LIMIT 3");
    assertThat(answer.plan(), containsString("an expression fails on some row"));
  }

  @Test
  void oneConditionMayGuardAnother() {
    tables("u", "u");
    String sql =
        "SELECT r.id, s.id, t.id FROM r JOIN s ON r.k = s.k JOIN r t ON s.k = t.k AND %s"
            + " r.id / (r.id - t.id) > 0 AND r.conf * s.conf * t.conf > 0.9";
    pruned(sql.formatted("r.id + s.id <> t.id + s.id AND"));
    Exception error =
        assertThrows(Exception.class, () -> spark.sql(sql.formatted("")).collectAsList());
    assertThat(error.getMessage(), containsString("DIVIDE_BY_ZERO"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.3D", "0.3BD", "cast(0.3 AS DECIMAL(38, 18))"})
  void aScoreExactlyOnTheThresholdPasses(String low) {
    tables("if(id = 7, " + low + ", 0 * " + low + ")", low.replace("3 ", "9 ").replace(".3", ".9"));
    assertThat(pruned(JOIN + " WHERE r.conf * s.conf >= 0.27").rows(), hasSize(10));
    assertThat(pruned(JOIN + " WHERE r.conf * s.conf > 0.27").rows(), is(empty()));
  }

  @Test
  void tooFewResultsWidenToTheWholeInputs() {
    tables("if(id = 7, NULL, u)", "u");
    spark.conf().set("spark.stairjoin.pilotRows", 50);
    Answer answer = agreed(JOIN + " AND r.id + s.id = 14 ORDER BY c DESC LIMIT 3");
    assertThat(answer.rows(), hasSize(1));
    assertThat(answer.rows().get(0).get(0), is(nullValue()));
    assertThat(answer.plan(), containsString("rounds, ranked all 1,000 rows and all 1,000 rows"));
  }

  @Test
  void anInputWithNoRowsGivesNone() {
    tables("u", "u");
    assertThat(pruned(JOIN + " WHERE r.conf > 2 ORDER BY c DESC LIMIT 3").rows(), is(empty()));
  }
}
