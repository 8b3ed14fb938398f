package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import org.jspecify.annotations.Nullable;

/** A DOUBLE column. */
final class DoubleColumn extends PrimitiveColumn {

  private final double[] values;

  DoubleColumn(double[] values, int size, long[] nulls) {
    super(size, nulls);

    this.values = values;
  }

  @Override
  public ColumnType type() {
    return ColumnType.DOUBLE;
  }

  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public double getDouble(int row) {
    return values[row];
  }

  @Override
  public long code(int row) {
    return Double.doubleToLongBits(values[row]);
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    for (int i = from; i < to; i++) {
      out[i] = code(rows[i]);
    }
  }

  @Override
  public long sortKey(int row) {
    return SortKeys.of(values[row]);
  }

  @Override
  public void sortKeys(int from, int to, long[] out) {
    for (int row = from; row < to; row++) {
      out[row - from] = sortKey(row);
    }
  }

  @Override
  public Column gather(int[] rows, int count) {
    double[] copy = new double[count];
    Parallel.ranges(
        0,
        count,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            copy[i] = values[rows[i]];
          }
        });
    return new DoubleColumn(copy, count, Nulls.gather(nulls, rows, count));
  }

  @Override
  public long bytes() {
    return 8L * values.length + 8L * nulls.length;
  }
}
