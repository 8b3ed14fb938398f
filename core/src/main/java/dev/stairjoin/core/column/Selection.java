package dev.stairjoin.core.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of a column that another column names, read in place. */
final class Selection extends Column {
  private final Column base;
  private final Column baseRows;

  Selection(Column base, Column baseRows) {
    this.base = base;
    this.baseRows = baseRows;
  }

  @Override
  public boolean isMapped() {
    return base.isMapped() || baseRows.isMapped();
  }

  @Override
  public ColumnType type() {
    return base.type();
  }

  @Override
  public int size() {
    return baseRows.size();
  }

  @Override
  public boolean hasNulls() {
    return base.hasNulls();
  }

  @Override
  public boolean isNull(int row) {
    return base.hasNulls() && base.isNull(at(row));
  }

  @Override
  public @Nullable Object get(int row) {
    return base.get(at(row));
  }

  @Override
  public long getLong(int row) {
    return base.getLong(at(row));
  }

  @Override
  public double getDouble(int row) {
    return base.getDouble(at(row));
  }

  @Override
  public long code(int row) {
    return base.code(at(row));
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    baseRows.codes(rows, from, to, out);
    int[] composed = new int[to - from];
    Arrays.setAll(composed, i -> (int) out[from + i]);
    long[] codes = new long[composed.length];
    base.codes(composed, 0, composed.length, codes);
    System.arraycopy(codes, 0, out, from, codes.length);
  }

  @Override
  public long sortKey(int row) {
    return base.sortKey(at(row));
  }

  @Override
  public Column gather(int[] rows, int count) {
    int[] composed = new int[count];
    Arrays.setAll(composed, i -> at(rows[i]));
    return base.gather(composed, count);
  }

  @Override
  public long bytes() {
    return baseRows.bytes();
  }

  private int at(int row) {
    return (int) baseRows.code(row);
  }
}
