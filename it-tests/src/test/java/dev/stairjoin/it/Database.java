package dev.stairjoin.it;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** A JDBC connection, with the few calls that tests make of it. */
public final class Database implements AutoCloseable {
  private final Connection connection;

  private Database(Connection connection) {
    this.connection = connection;
  }

  public static Database empty() throws SQLException {
    return new Database(DriverManager.getConnection("jdbc:stairjoin:"));
  }

  public static Database on(Path data) throws SQLException {
    return new Database(DriverManager.getConnection("jdbc:stairjoin:" + data));
  }

  /** An in-memory DuckDB that never fetches an extension. */
  public static Database duckDb() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    return new Database(DriverManager.getConnection("jdbc:duckdb:", properties));
  }

  public void execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        if (statement.execute(sql)) {
          read(statement.getResultSet());
        }
      }
    }
  }

  /** Prepares the query only if it has parameters, so that both paths are tested. */
  public List<List<Object>> query(String sql, Object... parameters) throws SQLException {
    if (parameters.length == 0) {
      try (Statement statement = connection.createStatement()) {
        return read(statement.executeQuery(sql));
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return read(statement.executeQuery());
    }
  }

  /** Returns the rows as text, such as {@code "1 x; 2 null"}. */
  public String text(String sql, Object... parameters) throws SQLException {
    return query(sql, parameters).stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining(" ")))
        .collect(joining("; "));
  }

  /** Returns what the naive plan makes of a query. */
  public List<List<Object>> naive(String sql, Object... parameters) throws SQLException {
    execute("SET rewrite = false");
    try {
      return query(sql, parameters);
    } finally {
      execute("SET rewrite = true");
    }
  }

  public Report analyze(String sql, Object... parameters) throws SQLException {
    return new Report(
        query("EXPLAIN ANALYZE " + sql, parameters).stream()
            .map(row -> row.get(0).toString())
            .collect(joining("\n")));
  }

  private static List<List<Object>> read(ResultSet results) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    int width = results.getMetaData().getColumnCount();
    while (results.next()) {
      Object[] row = new Object[width];
      for (int i = 0; i < width; i++) {
        row[i] = results.getObject(i + 1);
      }
      rows.add(Arrays.asList(row));
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
