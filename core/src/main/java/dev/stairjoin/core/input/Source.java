package dev.stairjoin.core.input;

import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.column.Table;
import java.util.BitSet;

/**
 * Where the rows of one input come from. They must not change while a join runs. Every expression
 * given to a source reads that source alone.
 */
public interface Source {
  /** How many rows there are, for reports. It may be an estimate. */
  long rowCount();

  /** Returns a range that covers the term's values in all rows. */
  ColumnStats range(Expression term);

  /**
   * Returns the rows in the order of a term.
   *
   * @param hot the columns that the join reads for every row, not only for its results
   */
  RankedInput sortedBy(Expression term, boolean descending, boolean nullsFirst, BitSet hot);

  /** Returns all the rows, in any order. */
  Table table();

  /** Returns the rows that pass a filter. Closing this source closes that one. */
  Source where(Expression filter);

  /** As {@link #where}, for a filter that few rows pass and that many queries will repeat. */
  default Source keeping(Expression filter) {
    return where(filter);
  }

  /** Frees what reading took. Whoever opened the source calls it, perhaps twice; it never fails. */
  default void close() {}
}
