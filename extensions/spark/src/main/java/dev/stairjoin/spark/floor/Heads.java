package dev.stairjoin.spark.floor;

import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.Operation;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of each partition, as a sample of a table in no order. The range and the NULLs, on
 * which answers depend, come from the footers. The sample only says how deep a value lies.
 */
record Heads(Footers footers) implements Shortcut {
  /** One row in so many is read. */
  private static final int SHARE = 32;

  private static final int LEAST_ROWS = 1 << 16;

  /** A bound is typical if it lies no further beyond the sample than this many values within. */
  private static final int NEAR = 64;

  /** Returns null unless the footers describe the rows well, and a sample would save much. */
  static @Nullable Heads of(Footers footers, LogicalPlan rows, DataType type) {
    if (!footers.areKnown() || footers.values() < LEAST_ROWS || rows.exists(Heads::dropsRows)) {
      return null;
    }
    double magnitude = Math.max(footers.reach(1), footers.reach(-1));
    return Operation.numberType(type).isDistinctAsDouble(magnitude) ? new Heads(footers) : null;
  }

  /** Spark tests every join key for NULL, which seldom drops many. */
  private static boolean dropsRows(LogicalPlan node) {
    return node instanceof Filter filter
        && !Catalyst.conjuncts(filter.condition()).stream().allMatch(IsNotNull.class::isInstance);
  }

  @Override
  public long rowsPerPartition(int partitions) {
    return 1 + (footers.values() + footers.nulls()) / SHARE / Math.max(1, partitions);
  }

  /**
   * A sample that falls well short of a bound may be from sorted files, and would mislead. One that
   * lacks the table's NULLs or its sign may have lost them to a filter, and would prove more.
   */
  @Override
  public boolean complete(Summary summary) {
    if ((summary.nulls() == 0 && footers.nulls() > 0)
        || !isTypical(summary, true)
        || !isTypical(summary, false)) {
      return false;
    }
    summary.include(footers.reach(1));
    summary.include(-footers.reach(-1));
    summary.standFor(footers.values(), footers.nulls(), this);
    return true;
  }

  private boolean isTypical(Summary summary, boolean greatest) {
    Summary.End end = summary.end(greatest);
    double bound = footers.reach(end.sign);
    var within = summary.rungs(greatest).ceilingEntry((long) NEAR);
    return within != null
        && Math.signum(bound) == Math.signum(end.reach())
        && bound - end.reach() <= end.reach() - within.getValue();
  }

  @Override
  public NavigableMap<Long, Double> extend(NavigableMap<Long, Double> rungs, int sign) {
    NavigableMap<Long, Double> scaled = new TreeMap<>();
    rungs.headMap(footers.values() / SHARE).forEach((at, value) -> scaled.put(at * SHARE, value));
    return scaled;
  }
}
