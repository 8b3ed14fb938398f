package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A count over no rows is still a row, so a join with it loses nothing. */
class EmptySubqueryTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a FROM t WHERE a IN (SELECT b FROM t WHERE a < 3 AND a IS NULL) OR b > 2",
        "SELECT a FROM t, (SELECT COUNT(*) AS n FROM t WHERE a > 9) WHERE n < 0 AND FALSE OR b > 2"
      })
  void keepsTheOtherRows(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:stairjoin:");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (a INTEGER, b INTEGER)");
      statement.execute("INSERT INTO t VALUES (1, 2), (7, 3)");
      ResultSet rows = statement.executeQuery(sql);
      assertThat(rows.next(), is(true));
      assertThat(rows.getInt(1), is(7));
      assertThat(rows.next(), is(false));
    }
  }
}
