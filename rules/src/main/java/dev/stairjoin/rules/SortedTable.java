package dev.stairjoin.rules;

import dev.stairjoin.core.input.SortedAccess;
import org.apache.calcite.DataContext;

/**
 * A Calcite table that can return its rows best first, from an index for instance, so that a ranked
 * join reads only the first of them. A table implements this, or returns it from {@link
 * org.apache.calcite.schema.Wrapper#unwrap}.
 */
public interface SortedTable {
  /**
   * Opens the table for one execution. Each row has all the table's columns, as in {@link
   * org.apache.calcite.schema.ScannableTable#scan}. A row that is read out of order, or outside the
   * declared extremes, fails the query.
   */
  SortedAccess sortedAccess(DataContext context);
}
