package dev.stairjoin.it.attach;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A connection to any engine, with results as lines of text. */
record Client(Connection connection) implements AutoCloseable {
  static Client stairjoin(String... statements) throws SQLException {
    return new Client(DriverManager.getConnection("jdbc:stairjoin:")).run(statements);
  }

  Client run(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return this;
  }

  ResultSet open(String sql) throws SQLException {
    return connection.createStatement().executeQuery(sql);
  }

  List<String> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rest(statement.executeQuery(sql));
    }
  }

  List<String> sortedRows(String sql) throws SQLException {
    return rows(sql).stream().sorted().toList();
  }

  String error(String sql) {
    return assertThrows(SQLException.class, () -> run(sql)).getMessage();
  }

  String analyze(String sql) throws SQLException {
    return rows("EXPLAIN ANALYZE " + sql).get(0);
  }

  /** How many rows the attached databases send for a query. */
  int fetched(String sql) throws SQLException {
    return Pattern.compile("(\\d+) by SELECT")
        .matcher(analyze(sql))
        .results()
        .mapToInt(count -> Integer.parseInt(count.group(1)))
        .sum();
  }

  static List<String> rest(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        Object value = result.getObject(i);
        if (value instanceof BigDecimal decimal) {
          row.add(decimal.stripTrailingZeros().toPlainString());
        } else {
          row.add(
              value instanceof Number || value instanceof Boolean
                  ? value.toString()
                  : result.getString(i));
        }
      }
      rows.add(row.toString());
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
