package dev.stairjoin.rules.table;

import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.Source;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableIntList;

/**
 * A scan that a ranked join reads through a {@link Source}, only as far as it needs to. Any other
 * input is read whole.
 */
public interface SourceScan extends RelNode {
  /** For each field, its column in the source's tables. */
  ImmutableIntList columns();

  /** How many columns there are to choose from. */
  int columnCount();

  SourceScan withColumns(List<Integer> columns);

  /** Whether a column is never NULL, and equal in two rows only if they are the same row. */
  default boolean isIdentity(int column) {
    return false;
  }

  /** Whether the query takes a column as the rows' confidence. */
  default boolean isConfidence(int column) {
    return false;
  }

  /** Equal for two scans only if they read the same table. */
  Object source();

  /**
   * Returns a scan that may leave out rows that fail any of these conditions on its fields. The
   * caller still applies them all.
   */
  default SourceScan narrowedBy(List<RexNode> conjuncts) {
    return this;
  }

  /** Returns what opens the source for each execution, without holding on to the planner. */
  BiFunction<DataContext, RowSpace, Source> opener();
}
