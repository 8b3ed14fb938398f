package dev.stairjoin.core.result;

import dev.stairjoin.core.column.ColumnType;
import org.jspecify.annotations.Nullable;

/** The current row of a result, which can be read without boxing. */
public interface Row {
  int width();

  @Nullable Object get(int column);

  /** INT, LONG or DOUBLE if the value is such a number and {@link #bits} has it, else OBJECT. */
  default ColumnType unboxedType(int column) {
    return ColumnType.OBJECT;
  }

  /** An unboxed integer, or the bits of an unboxed double. */
  default long bits(int column) {
    throw new IllegalStateException("Column " + column + " is boxed");
  }

  static Row of(@Nullable Object[] values) {
    return new Row() {
      @Override
      public int width() {
        return values.length;
      }

      @Override
      public @Nullable Object get(int column) {
        return values[column];
      }
    };
  }

  default @Nullable Object[] toArray() {
    @Nullable Object[] values = new Object[width()];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(i);
    }
    return values;
  }
}
