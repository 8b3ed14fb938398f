package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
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
    boolean primitive = column.type() != ColumnType.STRING && column.type() != ColumnType.OBJECT;
    return new Evaluator() {
      @Override
      public @Nullable Object value(int[] tuple) {
        return column.get(tuple[input]);
      }

      @Override
      public long key(int[] tuple) {
        int row = tuple[input];
        if (column.isNull(row)) {
          return NULL;
        }
        if (primitive) {
          return SortKeys.of(column.getDouble(row));
        }
        return column.type() == ColumnType.STRING ? 0 : super.key(tuple);
      }
    };
  }
}
