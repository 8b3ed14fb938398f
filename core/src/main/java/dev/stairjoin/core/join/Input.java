package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.Source;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One input of a branch.
 *
 * @param source which of the query's inputs this is, for the {@link Profile}
 * @param hotColumns the columns that the filter, keys, conditions and sort keys read
 * @param term the expression through which the score depends on this input, if it does
 */
public record Input(
    int source,
    Source table,
    BitSet hotColumns,
    @Nullable Expression filter,
    @Nullable Expression term) {

  /** The same rows, with the filter applied once and for all. */
  Input filtered() {
    return filter == null ? this : new Input(source, table.where(filter), hotColumns, null, term);
  }
}
