package dev.stairjoin.core.input;

import org.jspecify.annotations.Nullable;

/** What a store outside the join offers, for a {@link CursorSource} to read it best first. */
public interface SortedAccess {
  /** How many rows there are, for reports. It may be an estimate. */
  long rowCount();

  /** Opens a cursor on all the rows, in any order. */
  RowCursor rows();

  /**
   * Opens a cursor on the rows in an order, by a column whose {@link #extremes} are known.
   *
   * @param floor if not null, a value of the column; the rows that have it or come after it, NULLs
   *     included, are of no use, and may be left out
   */
  RowCursor rows(ColumnOrder order, @Nullable Object floor);

  /** Returns a column's extremes, or null if the store cannot sort by it. */
  @Nullable Extremes extremes(int column);

  /** Whether the store can give this order. If not, all rows are read and sorted in memory. */
  default boolean sorts(ColumnOrder order) {
    return true;
  }

  /** Frees what the store holds beside its cursors, which have been closed. It never fails. */
  default void close() {}

  /**
   * Values that enclose all of a column's, NaN being the greatest. Both are null if it has none.
   */
  record Extremes(@Nullable Object min, @Nullable Object max, boolean mayHoldNull) {}
}
