package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import org.jspecify.annotations.Nullable;

/** An INT column, or a LONG column whose values all fit in 32 bits. */
final class IntColumn extends PrimitiveColumn {
  private final ColumnType type;
  private final int[] values;

  IntColumn(ColumnType type, int[] values, int size, long[] nulls) {
    super(size, nulls);
    this.type = type;
    this.values = values;
  }

  @Override
  public ColumnType type() {
    return type;
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    if (type == ColumnType.INT) {
      return values[row];
    }
    return (long) values[row];
  }

  @Override
  public long getLong(int row) {
    return values[row];
  }

  @Override
  public long code(int row) {
    return values[row];
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    for (int i = from; i < to; i++) {
      out[i] = code(rows[i]);
    }
  }

  @Override
  public long sortKey(int row) {
    return values[row];
  }

  @Override
  public void sortKeys(int from, int to, long[] out) {
    for (int row = from; row < to; row++) {
      out[row - from] = sortKey(row);
    }
  }

  @Override
  public Column gather(int[] rows, int count) {
    int[] copy = new int[count];
    Parallel.ranges(
        0,
        count,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            copy[i] = values[rows[i]];
          }
        });
    return new IntColumn(type, copy, count, Nulls.gather(nulls, rows, count));
  }

  @Override
  public long bytes() {
    return 4L * values.length + 8L * nulls.length;
  }
}
