package dev.stairjoin.bench.engine;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB at its best: in memory, on all cores, with narrow integers and streamed results. */
final class DuckDb {
  private static final Pattern SCORE = Pattern.compile("\\b(conf|confidence|score|rating)\\b");

  private DuckDb() {}

  static Connection connect(Path folder, boolean load) throws IOException, SQLException {
    Properties properties = new Properties();
    properties.setProperty("jdbc_stream_results", "true");
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("threads", String.valueOf(Runtime.getRuntime().availableProcessors()));
    properties.setProperty("temp_directory", folder.resolve(".duckdb").toString());
    Connection connection = DriverManager.getConnection("jdbc:duckdb:", properties);
    for (Path file : Engine.dataFiles(folder)) {
      String definition = Engine.tableName(file) + " AS " + read(file);
      Engine.execute(
          connection,
          load ? "CREATE TABLE " + definition + bestFirst(file) : "CREATE VIEW " + definition);
    }
    return connection;
  }

  private static String read(Path file) {
    return "FROM read_csv('%s', header = true, %s, auto_type_candidates = [%s])"
        .formatted(
            file.toString().replace("'", "''"),
            Engine.hasTabs(file) ? "delim = '\t', quote = ''" : "delim = ',', quote = '\"'",
            "'INTEGER', 'DOUBLE', 'VARCHAR'");
  }

  private static String bestFirst(Path file) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(file)) {
      Matcher score = SCORE.matcher(in.readLine());
      return score.find() ? " ORDER BY " + score.group() + " DESC" : "";
    }
  }
}
