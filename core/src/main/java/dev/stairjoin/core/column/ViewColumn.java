package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import org.jspecify.annotations.Nullable;

/** Some rows of another column, read in place. */
final class ViewColumn extends Column {
  private final Column base;
  private final int[] baseRows;
  private final int size;

  ViewColumn(Column base, int[] baseRows, int size) {
    this.base = base;
    this.baseRows = baseRows;
    this.size = size;
  }

  @Override
  public ColumnType type() {
    return base.type();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean hasNulls() {
    return base.hasNulls();
  }

  @Override
  public boolean isNull(int row) {
    return base.isNull(baseRows[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return base.get(baseRows[row]);
  }

  @Override
  public long getLong(int row) {
    return base.getLong(baseRows[row]);
  }

  @Override
  public double getDouble(int row) {
    return base.getDouble(baseRows[row]);
  }

  @Override
  public long code(int row) {
    return base.code(baseRows[row]);
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    int[] composed = new int[to - from];
    for (int i = from; i < to; i++) {
      composed[i - from] = baseRows[rows[i]];
    }
    long[] codes = from == 0 ? out : new long[composed.length];
    base.codes(composed, 0, composed.length, codes);
    if (from > 0) {
      System.arraycopy(codes, 0, out, from, composed.length);
    }
  }

  @Override
  public long sortKey(int row) {
    return base.sortKey(baseRows[row]);
  }

  @Override
  public Column gather(int[] rows, int count) {
    int[] composed = new int[count];
    Parallel.ranges(
        0,
        count,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            composed[i] = baseRows[rows[i]];
          }
        });
    return base.gather(composed, count);
  }

  /** Counts the row numbers alone: the values belong to the other column. */
  @Override
  public long bytes() {
    return 4L * size;
  }
}
