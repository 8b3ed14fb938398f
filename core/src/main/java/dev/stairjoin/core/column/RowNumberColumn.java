package dev.stairjoin.core.column;

import java.util.Arrays;

/** The INT column whose value is the row's number. */
final class RowNumberColumn extends PrimitiveColumn {
  RowNumberColumn(int size) {
    super(size, Nulls.NONE);
  }

  @Override
  public ColumnType type() {
    return ColumnType.INT;
  }

  @Override
  public Object get(int row) {
    return row;
  }

  @Override
  public long getLong(int row) {
    return row;
  }

  @Override
  public long code(int row) {
    return row;
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    for (int i = from; i < to; i++) {
      out[i] = rows[i];
    }
  }

  @Override
  public long sortKey(int row) {
    return row;
  }

  @Override
  public Column gather(int[] rows, int count) {
    return new IntColumn(ColumnType.INT, Arrays.copyOf(rows, count), count, Nulls.NONE);
  }

  @Override
  public long bytes() {
    return 0;
  }
}
