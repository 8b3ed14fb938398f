package dev.stairjoin.core.join;

import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.input.Evaluator;

/**
 * The direction of one sort key. It turns values into <em>ranks</em>: longs that are greater for
 * the values that come first, whatever the direction.
 *
 * @param exact whether values of equal rank are equal, which fails for wide and non-numeric types
 */
public record SortKey(boolean descending, boolean nullsFirst, boolean exact) {
  /** Above every rank: the bound on a score of which nothing is known. */
  public static final long UNBOUNDED = Long.MAX_VALUE;

  /** Below every rank. */
  public static final long NO_FLOOR = Long.MIN_VALUE;

  /** The rank of an {@link Evaluator#key}. */
  public long rank(long key) {
    if (key == Evaluator.NULL) {
      return nullsFirst ? UNBOUNDED - 1 : NO_FLOOR + 1;
    }
    return descending ? key : ~key;
  }

  /** The number that has this rank, or NaN if none has. */
  public double value(long rank) {
    return rank >= UNBOUNDED - 1 || rank <= NO_FLOOR + 1
        ? Double.NaN
        : SortKeys.toDouble(descending ? rank : ~rank);
  }
}
