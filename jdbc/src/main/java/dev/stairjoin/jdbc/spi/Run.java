package dev.stairjoin.jdbc.spi;

import dev.stairjoin.core.join.Execution;
import dev.stairjoin.rules.Warnings;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.storage.Progress;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;

/**
 * One execution of a statement.
 *
 * @param seed the setting of that name
 */
public record Run(Host host, DataContext context, long seed, Progress progress) {
  /** Returns a check that throws once the statement is cancelled or has timed out. */
  public Runnable cancelCheck() {
    AtomicBoolean cancelled = ArrayRows.cancelFlag(context);
    return () -> Execution.poll(cancelled);
  }

  public void warn(String message) {
    Warnings.raise(context, message);
  }
}
