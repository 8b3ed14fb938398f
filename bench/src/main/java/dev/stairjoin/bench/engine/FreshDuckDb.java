package dev.stairjoin.bench.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A process that asks DuckDB one question about a folder's files, and prints the rows as CSV. */
public final class FreshDuckDb {
  private FreshDuckDb() {}

  /** Takes the folder and the query, whose columns must be numbers. */
  public static void main(String[] args) throws IOException, SQLException {
    StringBuilder out = new StringBuilder("header\n");
    try (Connection connection = Engine.DUCKDB_ON_FILES.connect(Path.of(args[0]));
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(args[1])) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          out.append(rows.getDouble(column)).append(column < columns ? ',' : '\n');
        }
      }
    }
    System.out.print(out);
  }
}
