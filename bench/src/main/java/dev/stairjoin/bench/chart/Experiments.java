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
import java.sql.SQLException;
import java.util.List;

/** Counts what the block algorithms read and buffer. No time is taken, so any machine agrees. */
public final class Experiments {
  private static final int ROWS = 1_000_000;
  private static final int BLOCK_ROWS = 10_000;
  private static final int K = 10_000;
  private static final int[] SCAN_ROWS = {100, 300, 1000, 3000, 10_000, 30_000, 100_000};
  private static final int[] RESULTS = {10, 100, 1000, 10_000, 100_000, 1_000_000};
  private static final String SORTED =
      "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s ON r.k = s.k ORDER BY score DESC";

  private Experiments() {}

  /** Returns the files written. */
  public static List<Path> draw(Workbench bench, Path folder) throws IOException, SQLException {
    String scan = "L, the rows of a scan step";
    Chart reads = new Chart("Top-10,000: rows read, with M = 10,000", scan, "Rows read");
    Chart progress = new Chart("Best first: rows read, with M = L = 10,000", "Results emitted", "Rows read");
    Chart buffer = new Chart("Top-10,000: peak buffer, with M = 10,000", scan, "Results held");
    for (Distribution distribution : List.of(Distribution.UNIFORM, Distribution.SKEWED_LOW, Distribution.SKEWED_HIGH, Distribution.TIED)) {
      Connection connection = bench.connection(Engine.STAIRJOIN, Datasets.pair(ROWS, distribution));
      Engine.execute(connection, "SET algorithm = 'blocks'");
      Engine.execute(connection, "SET block_rows = " + BLOCK_ROWS);
      for (int scanRows : SCAN_ROWS) {
        Work work = first(connection, K, scanRows);
        reads.add(distribution.label(), scanRows, work.rowsRead());
        buffer.add(distribution.label(), scanRows, work.peakBuffer());
      }
      for (int results : RESULTS) {
        progress.add(distribution.label(), results, first(connection, results, BLOCK_ROWS).rowsRead());
      }
    }
    Files.createDirectories(folder);
    return List.of(
        Files.writeString(folder.resolve("reads-by-scan-rows.svg"), reads.svg()),
        Files.writeString(folder.resolve("reads-by-results.svg"), progress.svg()),
        Files.writeString(folder.resolve("buffer-by-scan-rows.svg"), buffer.svg()));
  }

  private static Work first(Connection connection, int results, int scanRows) throws SQLException {
    Engine.execute(connection, "SET scan_rows = " + scanRows);
    return Work.of(connection, SORTED + " LIMIT " + results);
  }
}
