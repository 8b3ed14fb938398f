package dev.stairjoin.bench.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** A way to get a connection in which each file of a folder is a table. */
public enum Engine {
  STAIRJOIN,
  /** With its tables loaded and sorted best first. */
  DUCKDB,
  /** Reading the files anew for each query. */
  DUCKDB_ON_FILES,
  CALCITE;

  public Connection connect(Path folder) throws IOException, SQLException {
    return switch (this) {
      case STAIRJOIN -> DriverManager.getConnection("jdbc:stairjoin:" + folder);
      case DUCKDB -> DuckDb.connect(folder, true);
      case DUCKDB_ON_FILES -> DuckDb.connect(folder, false);
      case CALCITE -> StockCalcite.connect(folder);
    };
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static List<Path> dataFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().matches(".*\\.[ct]sv")).sorted().toList();
    }
  }

  static String tableName(Path file) {
    return file.getFileName().toString().replaceFirst("\\..*", "");
  }

  /** The public sets' tab-separated files have no quoting. */
  static boolean hasTabs(Path file) {
    return file.toString().endsWith(".tsv");
  }
}
