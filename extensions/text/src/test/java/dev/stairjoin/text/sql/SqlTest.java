package dev.stairjoin.text.sql;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection with a table of five documents, and a configuration and a cache of its own. */
abstract class SqlTest {
  static final String MINISTERS = call("pattern => 'Minister (?<name>\\w+)', precision => 0.5");

  @TempDir Path folder;
  Connection connection;
  Statement statement;

  /** A call on the table {@code docs}. */
  static String call(String arguments) {
    return call("docs", arguments);
  }

  static String call(Object source, String arguments) {
    return "TABLE(EXTRACT_TEXT(source => '" + source + "', " + arguments + "))";
  }

  @BeforeEach
  void open() throws SQLException {
    System.setProperty("stairjoin.config.folder", folder.toString());
    System.setProperty("stairjoin.cache.folder", folder.resolve("cache").toString());
    CountingService.CALLS.set(0);
    connection = connect();
    statement = connection.createStatement();
  }

  static Connection connect() throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:stairjoin:");
    Statement statement = connection.createStatement();
    statement.execute("CREATE TABLE docs (id INTEGER, body VARCHAR)");
    statement.execute(
        """
        INSERT INTO docs VALUES (10, 'Minister Ada met Minister Bo. Minister Ada left.'),
          (20, 'Minister Ada will visit Rome'), (30, 'Minister Adam will visit Oslo'),
          (40, 'Rain all day'), (50, 'Ada and Minister Bo say Minister Ada is right'),
          (60, NULL), (70, ' ')""");
    return connection;
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    System.clearProperty("stairjoin.config.folder");
    System.clearProperty("stairjoin.cache.folder");
  }

  void configure(String yaml) throws IOException {
    Files.writeString(folder.resolve("extractors.yaml"), yaml);
  }

  void execute(String sql) throws SQLException {
    statement.execute(sql);
  }

  List<String> rows(String sql) throws SQLException {
    return rows(statement.executeQuery(sql));
  }

  /** Each row's values, with spaces between them. */
  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> values = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        values.add(String.valueOf(result.getObject(i)));
      }
      rows.add(String.join(" ", values));
    }
    return rows;
  }

  String analyze(String query) throws SQLException {
    return rows("EXPLAIN ANALYZE " + query).get(0);
  }

  String error(String sql) {
    return assertThrows(SQLException.class, () -> rows(sql)).getMessage();
  }
}
