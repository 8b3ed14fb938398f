package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.notNullValue;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compares generated queries with the sum over all possible worlds. */
class PossibleWorldsTest {
  /** {@code -Dworlds.seeds=100} searches for longer. */
  private static final int SEEDS = Integer.getInteger("worlds.seeds", 3);

  private static final int QUERIES = 6;
  private static final double ROUNDING = 1e-12;
  private static final Comparator<Answer> BY_ROW =
      Comparator.comparing(Answer::row).thenComparingDouble(Answer::value);

  private record Answer(String row, double value, double low, double high) {}

  private record Result(List<Answer> answers, SQLWarning warning) {}

  @Test
  void exactResultsAgree() throws SQLException {
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Database database = new Database("")) {
        Worlds worlds = new Worlds(database, seed);
        for (int i = 0; i < QUERIES; i++) {
          Worlds.Relation query = worlds.query(1 + i % 3);
          database.run("SET rewrite = " + ((seed + i) % 4 > 0));
          List<Answer> truth = truth(worlds, query);
          Result all = run(database, query, "");
          assertThat(query.sql(), rows(all.answers), is(rows(truth)));
          assertValues(query, all.answers, truth.stream().map(Answer::value).toList());
          assertThat(query.sql(), all.warning == null);
          checkCut(database, query, truth, i % 2 == 0);
        }
      }
    }
  }

  @Test
  void sampledIntervalsHoldTheTruth() throws SQLException {
    int estimates = 0;
    int missed = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Database database = new Database(";exact_work=0;epsilon=0.02;delta=0.1;rewrite=false")) {
        Worlds worlds = new Worlds(database, 1000 + seed);
        for (int i = 0; i < QUERIES / 2; i++) {
          Worlds.Relation query = distinct(worlds);
          List<Answer> truth = truth(worlds, query);
          for (int sample = 0; sample < 2; sample++) {
            database.run("SET seed = " + sample);
            Result result = run(database, query, "");
            assertThat(query.sql(), rows(result.answers), is(rows(truth)));
            for (int row = 0; row < truth.size(); row++) {
              Answer answer = result.answers.get(row);
              assertThat(answer.high - answer.low, lessThanOrEqualTo(0.04 + ROUNDING));
              if (answer.low < answer.high) {
                assertThat(query.sql(), result.warning, notNullValue());
                estimates++;
              }
              missed += holds(answer, truth.get(row).value) ? 0 : 1;
            }
          }
        }
      }
    }
    assertThat(estimates, greaterThan(20));
    assertThat((double) missed / estimates, lessThanOrEqualTo(0.1));
  }

  /** Independence is one of the correlations that the bounds must allow for. */
  @Test
  void boundsUnderUnknownDependenceHoldTheIndependentValue() throws SQLException {
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Database database = new Database(";dependence=unknown")) {
        Worlds worlds = new Worlds(database, 2000 + seed);
        for (int i = 0; i < QUERIES / 2; i++) {
          Worlds.Relation query = distinct(worlds);
          List<Answer> truth = truth(worlds, query);
          List<Answer> answers = run(database, query, "").answers;
          assertThat(query.sql(), rows(answers), is(rows(truth)));
          for (int row = 0; row < truth.size(); row++) {
            assertThat(query.sql(), holds(answers.get(row), truth.get(row).value));
            assertThat(answers.get(row).value, is(answers.get(row).low));
            assertThat(answers.get(row).low, greaterThanOrEqualTo(0.0));
          }
        }
      }
    }
  }

  private static void checkCut(
      Database database, Worlds.Relation query, List<Answer> truth, boolean topK)
      throws SQLException {
    List<Double> best =
        truth.stream()
            .map(Answer::value)
            .sorted(Comparator.reverseOrder())
            .filter(value -> topK || value >= 0.30001)
            .limit(topK ? 2 : Long.MAX_VALUE)
            .toList();
    List<Answer> kept =
        run(database, query, topK ? " TOP-K 2" : " CONFIDENCE THRESHOLD 0.30001").answers;
    kept.sort(Comparator.comparingDouble(Answer::value).reversed());
    assertValues(query, kept, best);
  }

  private static void assertValues(
      Worlds.Relation query, List<Answer> answers, List<Double> truth) {
    assertThat(query.sql(), answers.size(), is(truth.size()));
    for (int row = 0; row < truth.size(); row++) {
      Answer answer = answers.get(row);
      assertThat(query.sql(), answer.value, closeTo(truth.get(row), ROUNDING));
      assertThat(
          query.sql(), List.of(answer.low, answer.high), is(List.of(answer.value, answer.value)));
    }
  }

  /**
   * Returns a query with one row for each key, so that an estimate can be matched with its truth.
   */
  private static Worlds.Relation distinct(Worlds worlds) throws SQLException {
    Worlds.Relation query = worlds.query(2);
    return new Worlds.Relation(
        "(SELECT DISTINCT a, b FROM " + query.sql() + ")", Worlds.merge(query.rows()));
  }

  private static boolean holds(Answer answer, double truth) {
    return answer.low - ROUNDING <= truth && truth <= answer.high + ROUNDING;
  }

  private static List<String> rows(List<Answer> answers) {
    return answers.stream().map(Answer::row).toList();
  }

  private static List<Answer> truth(Worlds worlds, Worlds.Relation query) {
    return query.rows().stream()
        .map(row -> new Answer(row.a() + " " + row.b(), worlds.probability(row), 0, 1))
        .sorted(BY_ROW)
        .toList();
  }

  private static Result run(Database database, Worlds.Relation query, String clause)
      throws SQLException {
    String sql = "SELECT a, b, CONF(), CONF_LOW(), CONF_HIGH() FROM " + query.sql() + clause;
    List<Answer> answers = new ArrayList<>();
    try (Statement statement = database.connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        String row = rows.getString(1) + " " + rows.getString(2);
        answers.add(new Answer(row, rows.getDouble(3), rows.getDouble(4), rows.getDouble(5)));
      }
      answers.sort(BY_ROW);
      return new Result(answers, statement.getWarnings());
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }
}
