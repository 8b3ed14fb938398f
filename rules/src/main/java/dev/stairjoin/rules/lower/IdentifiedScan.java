package dev.stairjoin.rules.lower;

import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** A table scan that can number its rows, which tells a row joined with itself from its equals. */
public interface IdentifiedScan {
  /**
   * Returns the same scan with the row's identity, if it has one, as a NOT NULL column at the end.
   * An INTEGER there is the row number, from 0. When it is opened, it checks over the whole table
   * that {@code column} lies in [0, 1].
   */
  RelNode withConfidence(int column);

  /**
   * As {@link #withConfidence}, but checks nothing. It identifies the certain rows under a declared
   * confidence. Without it, only a unique key can.
   */
  default Optional<RelNode> withRowNumbers() {
    return Optional.empty();
  }
}
