package dev.stairjoin.core.join;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.constraint.Strategy;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The resources of one run of a ranked join.
 *
 * @param memoryLimit bytes that its buffers may take
 * @param blockRows M, the rows that a block algorithm holds
 * @param scanRows L, the rows that it scans against them in one step
 */
public record Execution(
    long memoryLimit,
    int blockRows,
    int scanRows,
    Strategy strategy,
    AtomicBoolean canceled,
    Profile profile) {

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
