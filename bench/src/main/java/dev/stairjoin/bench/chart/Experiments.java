package dev.stairjoin.bench.chart;

import dev.stairjoin.bench.data.Datasets;
import dev.stairjoin.bench.data.Distribution;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Work;
import dev.stairjoin.bench.measure.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Counts what the block algorithms read and buffer. No time is taken, so any machine agrees. */
public final class Experiments {
  private static final int ROWS = 1_000_000;
  private static final int BLOCK_ROWS = 10_000;
  private static final int K = 10_000;
  private static final int[] SCAN_ROWS = {100, 300, 1000, 3000, 10_000, 30_000, 100_000};
  private static final int[] RESULTS = {10, 100, 1000, 10_000, 100_000, 1_000_000};
  private static final String PAIRS =
      "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s ON r.k = s.k";
  private static final String BEST_FIRST = " ORDER BY score DESC";

  private Experiments() {}

  /** Returns the files written. */
  public static List<Path> draw(Workbench bench, Path folder) throws IOException, SQLException {
    String scan = "L, the rows of a scan step";
    Chart reads = new Chart("Top-10,000: rows read, with M = 10,000", scan, "Rows read");
    Chart progress =
        new Chart("Best first: rows read, with M = L = 10,000", "Results emitted", "Rows read");
    Chart buffer =
        new Chart(
            "Best first, down to the 10,000th score: peak buffer, with M = 10,000",
            scan,
            "Results held");
    for (Distribution distribution : Distribution.values()) {
      Connection connection = bench.connection(Engine.STAIRJOIN, Datasets.pair(ROWS, distribution));
      Engine.execute(connection, "SET algorithm = 'blocks'");
      Engine.execute(connection, "SET block_rows = " + BLOCK_ROWS);
      // With no LIMIT to cap it, the buffer holds each result until no unread pair can beat it.
      String stream = PAIRS + " WHERE r.conf * s.conf >= " + kthScore(connection) + BEST_FIRST;
      for (int scanRows : SCAN_ROWS) {
        reads.add(distribution.label(), scanRows, first(connection, K, scanRows).rowsRead());
        // With ties, the threshold takes in all 1.6 million pairs at the best score.
        if (distribution != Distribution.TIED) {
          buffer.add(distribution.label(), scanRows, Work.of(connection, stream).peakBuffer());
        }
      }
      for (int results : RESULTS) {
        progress.add(
            distribution.label(), results, first(connection, results, BLOCK_ROWS).rowsRead());
      }
    }
    Files.createDirectories(folder);
    return List.of(
        Files.writeString(folder.resolve("reads-by-scan-rows.svg"), reads.svg()),
        Files.writeString(folder.resolve("reads-by-results.svg"), progress.svg()),
        Files.writeString(folder.resolve("buffer-by-scan-rows.svg"), buffer.svg()));
  }

  private static double kthScore(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT MIN(score) FROM (" + PAIRS + BEST_FIRST + " LIMIT " + K + ")")) {
      result.next();
      return result.getDouble(1);
    }
  }

  private static Work first(Connection connection, int results, int scanRows) throws SQLException {
    Engine.execute(connection, "SET scan_rows = " + scanRows);
    return Work.of(connection, PAIRS + BEST_FIRST + " LIMIT " + results);
  }
}
