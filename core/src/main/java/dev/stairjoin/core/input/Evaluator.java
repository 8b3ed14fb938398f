package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.SortKeys;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression on a tuple: an array that holds a row number for each input. Evaluators
 * keep no state, so threads may share them.
 */
public abstract class Evaluator {
  /** The {@link #key} of NULL. */
  public static final long NULL = Long.MIN_VALUE;

  public abstract @Nullable Object value(int[] tuple);

  /** Whether the value is TRUE. */
  public boolean test(int[] tuple) {
    return value(tuple) instanceof Boolean truth && truth;
  }

  /**
   * A number that never falls as the value rises: {@link SortKeys#of} its double value, or 0 if it
   * is not numeric.
   */
  public long key(int[] tuple) {
    return keyOf(value(tuple));
  }

  /** Sets {@code out[i]} to the {@link #test} of each tuple. */
  public void tests(Batch batch, boolean[] out) {
    int[] tuple = new int[batch.width()];
    for (int i = 0; i < batch.size(); i++) {
      out[i] = test(batch.get(i, tuple));
    }
  }

  /** Sets {@code out[i]} to the {@link #key} of each tuple. */
  public void keys(Batch batch, long[] out) {
    int[] tuple = new int[batch.width()];
    for (int i = 0; i < batch.size(); i++) {
      out[i] = key(batch.get(i, tuple));
    }
  }

  /**
   * Sets {@code out[i]} to each tuple's integer, or to the bits of its double. Returns false, and
   * does nothing, if the values are of another type or may be NULL.
   */
  public boolean bits(Batch batch, long[] out) {
    return false;
  }

  private static long keyOf(@Nullable Object value) {
    if (value == null) {
      return NULL;
    }
    return value instanceof Number number ? SortKeys.of(number.doubleValue()) : 0;
  }

  public static Evaluator constant(@Nullable Object value) {
    return new Evaluator() {
      @Override
      public @Nullable Object value(int[] tuple) {
        return value;
      }
    };
  }

  /** Returns the evaluator of a bare column. */
  public static Evaluator of(Column column, int input) {
    return new ColumnEvaluator(column, input);
  }
}
