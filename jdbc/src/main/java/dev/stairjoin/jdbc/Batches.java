package dev.stairjoin.jdbc;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Runs the updates of a batch in order, as far as the first that fails. */
final class Batches {
  private Batches() {}

  /** Runs one item and returns its update count. */
  @FunctionalInterface
  interface Update<T> {
    long run(T item) throws SQLException;
  }

  /** Runs and then empties {@code batch}. */
  static <T> long[] run(List<T> batch, Update<T> update) throws BatchUpdateException {
    long[] counts = new long[batch.size()];
    int done = 0;
    try {
      for (; done < counts.length; done++) {
        counts[done] = update.run(batch.get(done));
      }
      return counts;
    } catch (SQLException e) {
      throw new BatchUpdateException(
          "Batch entry " + (done + 1) + ": " + e.getMessage(),
          e.getSQLState(),
          e.getErrorCode(),
          Arrays.copyOf(counts, done),
          e);
    } finally {
      batch.clear();
    }
  }
}
