package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import org.jspecify.annotations.Nullable;

/** A LONG column that needs all 64 bits. */
final class LongColumn extends PrimitiveColumn {

  private final long[] values;

  LongColumn(long[] values, int size, long[] nulls) {
    super(size, nulls);

    this.values = values;
  }

  @Override
  public ColumnType type() {
    return ColumnType.LONG;
  }

  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : values[row];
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
    long[] copy = new long[count];
    Parallel.ranges(
        0,
        count,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            copy[i] = values[rows[i]];
          }
        });
    return new LongColumn(copy, count, Nulls.gather(nulls, rows, count));
  }

  @Override
  public long bytes() {
    return 8L * values.length + 8L * nulls.length;
  }
}
