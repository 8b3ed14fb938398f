package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Table;
import java.util.BitSet;

/** The best rows of a table in one order. Queries share it, and a row's rank never changes. */
interface Prefixes {
  /**
   * Returns at least so many rows, laid out so that the hot columns are quick to read in turn.
   * {@code poll} may throw to cancel long work, which leaves the prefixes as they were.
   */
  Table prefix(int rows, BitSet hotColumns, Runnable poll);
}
