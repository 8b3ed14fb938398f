package dev.stairjoin.rules.lineage;

import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the operators above a merge use of it. Columns that they do not use are NULL, and rows that
 * they are sure to drop may be left out.
 *
 * @param threshold the confidence below which no row is wanted
 * @param fetch how many of the best rows are wanted, after {@code offset} others, with any ties
 */
record Demand(
    boolean confidence,
    boolean lineage,
    @Nullable RexNode threshold,
    @Nullable RexNode offset,
    @Nullable RexNode fetch) {
  static final Demand ALL = new Demand(true, true, null, null, null);
}
