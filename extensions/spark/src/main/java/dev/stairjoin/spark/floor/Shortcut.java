package dev.stairjoin.spark.floor;

import java.util.NavigableMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** A way to survey only some of a table's rows, and to take the rest from its footers. */
sealed interface Shortcut permits Middle, Heads {
  /** Selects the rows to read. */
  default LogicalPlan narrow(LogicalPlan rows, Expression term) {
    return rows;
  }

  /** How many of them to read in each of so many partitions. */
  default long rowsPerPartition(int partitions) {
    return Long.MAX_VALUE;
  }

  /**
   * Makes the summary of those rows stand for all. Returns false, and does nothing, if they show
   * that the shortcut does not suit this input.
   */
  boolean complete(Summary summary);

  /** Extends the rungs of one end of those rows, each multiplied by its sign, to all the rows. */
  NavigableMap<Long, Double> extend(NavigableMap<Long, Double> rungs, int sign);
}
