package dev.stairjoin.cli.shell;

import dev.stairjoin.sql.statement.SqlAttach;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that leaves out any input that may hold a password. */
final class DiscreetHistory extends DefaultHistory {
  @Override
  public void add(Instant time, String line) {
    if (!SqlAttach.mayHoldPassword(line)) {
      super.add(time, line);
    }
  }
}
