package dev.stairjoin.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection and a folder. In SQL and in messages, a tilde stands for the folder. */
abstract class FileFixture {
  @TempDir Path folder;
  Database database;

  @BeforeEach
  void open() throws SQLException {
    database = new Database("");
  }

  @AfterEach
  void close() throws SQLException {
    database.close();
  }

  void reopen(String urlSuffix) throws SQLException {
    database.close();
    database = new Database(expand(urlSuffix));
  }

  String expand(String text) {
    return text.replace("~", folder.toString());
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  void run(String sql) throws SQLException {
    database.run(expand(sql));
  }

  String rows(String sql) throws SQLException {
    return database.rows(expand(sql));
  }

  String error(String sql) {
    return database.error(expand(sql)).replace(folder.toString(), "~");
  }

  String warnings(String sql) throws SQLException {
    List<String> messages = new ArrayList<>();
    try (Statement statement = database.connection.createStatement()) {
      statement.execute(expand(sql));
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        messages.add(next.getMessage().replace(folder.toString(), "~"));
      }
    }
    return String.join("\n", messages);
  }

  /** Runs a statement in DuckDB, which is the independent reader and writer of these tests. */
  String duck(String sql) throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement statement = duck.createStatement()) {
      return statement.execute(expand(sql)) ? Database.text(statement.getResultSet()) : "";
    }
  }
}
