package dev.stairjoin.core.join;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.disk.Scratches;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The resources of one run of a ranked join.
 *
 * @param memoryLimit bytes that its buffers may take
 * @param blockRows M, the rows that a block algorithm holds
 * @param scanRows L, the rows that it scans against them in one step
 * @param scratches its temporary files, which its owner closes
 */
public record Execution(
    long memoryLimit,
    int blockRows,
    int scanRows,
    Strategy strategy,
    AtomicBoolean canceled,
    Profile profile,
    Scratches scratches) {
  /** What an index, and the links into it, take for each row. */
  public static final int INDEX_BYTES = 40;

  private static final int LEAST_INDEX_ROWS = 1 << 9;
  private static final int LEAST_LIST_BYTES = 1 << 12;

  /** Leaves any temporary files that are still open at the end to the collector. */
  public Execution(
      long memoryLimit,
      int blockRows,
      int scanRows,
      Strategy strategy,
      AtomicBoolean canceled,
      Profile profile) {
    this(memoryLimit, blockRows, scanRows, strategy, canceled, profile, new Scratches());
  }

  /** The heap for one list that grows with an input, past which it moves to a temporary file. */
  public long listBytes() {
    return Math.max(LEAST_LIST_BYTES, memoryLimit / 16);
  }

  /** The most rows that may be indexed at once. They get half the limit, and results the rest. */
  public long indexRows() {
    return Math.max(LEAST_INDEX_ROWS, memoryLimit / 2 / INDEX_BYTES);
  }

  /** Called often enough by every long loop that a cancellation takes effect promptly. */
  public void poll() {
    poll(canceled);
  }

  public static void poll(AtomicBoolean canceled) {
    if (canceled.get()) {
      throw new StairjoinException("Statement canceled");
    }
  }
}
