package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data can spoil the proof that a score is monotone. The join then reads on, and says why. */
class FallbackTest {
  @AutoClose private final Database db = Database.empty();

  FallbackTest() throws SQLException {
    db.execute(
        "CREATE TABLE a (k INTEGER, s DOUBLE, n INTEGER)",
        "INSERT INTO a VALUES (1, 0.5, 1), (2, 2, 2), (3, 1, 3)",
        "CREATE TABLE b AS SELECT * FROM a");
  }

  /** Each score is proved until a row is added to {@code a}. Key 9 has no partner. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a.s * b.s           | 2, -4, 0                          | has a factor that takes both signs
          a.s + b.s           | 2, CAST('NaN' AS DOUBLE), 0       | reads a value that is NaN or infinite
          a.s + b.s           | 2, CAST('-Infinity' AS DOUBLE), 0 | reads a value that is NaN or infinite
          a.s * b.s           | 2, 1e308, 0                       | may overflow
          a.n + b.n           | 9, 0, 2147483647                  | may overflow
          b.s / a.s           | 9, 0, 0                           | may divide by zero
          LN(a.s + b.s)       | 2, -1, 0                          | may take the logarithm of zero or less
          SQRT(a.s + b.s)     | 2, -1, 0                          | may take a root or power of a negative
          POWER(a.s + b.s, 2) | 1, -9, 0                          | may take a root or power of a negative
          GREATEST(a.s, b.s)  | 2, NULL, 0                        | has a value for rows whose term is NULL
          COALESCE(a.s + b.s, 9) | 2, NULL, 0                     | has a value for rows whose term is NULL
          MOD(7, a.n) + b.n   | 9, 0, 0                           | fails on a row
          """)
  void aRowSpoilsTheProof(String score, String row, String reason) throws SQLException {
    Report before = db.analyze(top(score, ""));
    assertThat(before.text(), before.mayStopEarly());
    db.execute("INSERT INTO a VALUES (" + row + ")");
    assertFallsBack(top(score, ""), reason);
  }

  @Test
  void anInputPullsBothWays() throws SQLException {
    assertFallsBack(top("a.s * b.s - a.s", ""), "both rises and falls with one input");
  }

  @Test
  void aParameterIsNull() throws SQLException {
    String sql = top("POWER(a.s + b.s, CAST(? AS DOUBLE))", "");
    assertThat(db.analyze(sql, 2.0).text(), not(containsString("no early stop")));
    assertFallsBack(sql, "is NULL", new Object[] {null});
  }

  @ParameterizedTest
  @CsvSource({"a.s * b.s", "'MOD(7, a.n) + b.n'"})
  void aFilterThatDropsTheRowRestoresTheProof(String score) throws SQLException {
    db.execute("INSERT INTO a VALUES (2, -4, 0)");
    String sql = top(score, "WHERE a.n > 0");
    Report report = db.analyze(sql);
    assertThat(report.text(), report.mayStopEarly());
    assertThat(db.query(sql), is(db.naive(sql)));
  }

  private static String top(String score, String where) {
    return "SELECT %s, a.n FROM a JOIN b ON a.k = b.k %s ORDER BY 1 DESC, 2 LIMIT 2"
        .formatted(score, where);
  }

  private void assertFallsBack(String sql, String reason, Object... parameters)
      throws SQLException {
    List<List<Object>> expected = db.naive(sql, parameters);
    assertThat(expected, hasSize(2));
    for (String algorithm : List.of("widening", "blocks")) {
      db.execute("SET algorithm = " + algorithm, "SET block_rows = 1");
      assertThat(db.query(sql, parameters), is(expected));
      assertThat(
          db.analyze(sql, parameters).text(), containsString("no early stop: the score " + reason));
    }
  }
}
