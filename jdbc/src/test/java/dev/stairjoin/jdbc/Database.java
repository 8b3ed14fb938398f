package dev.stairjoin.jdbc;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A connection, with results as text such as {@code "1,a; 2,null"}. */
final class Database implements AutoCloseable {
  final Connection connection;

  Database(String urlSuffix) throws SQLException {
    connection = DriverManager.getConnection("jdbc:stairjoin:" + urlSuffix);
  }

  void run(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.executeUpdate(sql);
      }
    }
  }

  String rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return text(statement.executeQuery(sql));
    }
  }

  String error(String sql) {
    return assertThrows(
            SQLException.class,
            () -> {
              try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql)) {
                  text(statement.getResultSet());
                }
              }
            })
        .getMessage();
  }

  long reusedPlans() throws SQLException {
    return connection.unwrap(StairjoinConnection.class).session().reusedPlans();
  }

  /** Reads the given columns, or all. */
  static String text(ResultSet rows, String... labels) throws SQLException {
    List<String> lines = new ArrayList<>();
    int count = labels.length > 0 ? labels.length : rows.getMetaData().getColumnCount();
    while (rows.next()) {
      StringJoiner line = new StringJoiner(",");
      for (int i = 0; i < count; i++) {
        line.add(labels.length > 0 ? rows.getString(labels[i]) : rows.getString(i + 1));
      }
      lines.add(line.toString());
    }
    return String.join("; ", lines);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
