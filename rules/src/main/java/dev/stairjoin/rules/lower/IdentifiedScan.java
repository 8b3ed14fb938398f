package dev.stairjoin.rules.lower;

import org.apache.calcite.rel.RelNode;

/** A table scan that can number its rows, which tells a row joined with itself from its equals. */
public interface IdentifiedScan {
  /**
   * Returns the same scan with one more column at the end, the INTEGER NOT NULL row number. When it
   * is opened, it checks over the whole table that {@code column} lies in [0, 1].
   *
   * @param column the confidence column, or -1 to number the rows and check nothing
   */
  RelNode withConfidence(int column);
}
