package dev.stairjoin.bench.measure;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The heap that tables r and s take, once loaded and once ranked, against their bare values. */
public record Footprint(String name, Dataset dataset, Query query, double target) implements Case {
  /** An id, a key and a confidence. */
  private static final int ROW_BYTES = 2 * Integer.BYTES + Double.BYTES;

  @Override
  public List<Line> run(Workbench bench) throws Exception {
    bench.folder(dataset, bench.options.scale);
    bench.disconnect();
    long before = liveHeap();
    Connection connection = bench.connection(Engine.STAIRJOIN, dataset);
    long raw = ROW_BYTES * (load(connection, "r") + load(connection, "s"));
    long loaded = liveHeap() - before;
    Engine.execute(connection, "EXPLAIN ANALYZE " + query.text(0));
    long ranked = liveHeap() - before;
    return List.of(
        new Line(name + "-loaded").bytes(loaded, raw, target),
        new Line(name + "-ranked").bytes(ranked, raw, target));
  }

  /** Touches every column, and returns the number of rows. */
  private static long load(Connection connection, String table) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT COUNT(*), MAX(id), MAX(k), MAX(conf) FROM " + table)) {
      result.next();
      return result.getLong(1);
    }
  }

  private static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
