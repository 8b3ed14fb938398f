package dev.stairjoin.core.column;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import org.jspecify.annotations.Nullable;

/** A column of numbers in a mapped file. Each row is its {@link #code}, in four bytes or eight. */
final class MappedColumn extends Column {
  private final ColumnType type;
  private final int size;
  private final Region values;
  private final boolean wide;

  /** A byte for each row, if any is NULL. */
  private final @Nullable Region nulls;

  private final @Nullable ColumnStats storedStats;
  private final @Nullable StoredOrder storedOrder;

  MappedColumn(
      ColumnType type,
      int size,
      Region values,
      @Nullable Region nulls,
      @Nullable ColumnStats storedStats,
      @Nullable StoredOrder storedOrder) {
    this.type = type;
    this.size = size;
    this.values = values;
    this.wide = values.length() > (long) Integer.BYTES * size;
    this.nulls = nulls;
    this.storedStats = storedStats;
    this.storedOrder = storedOrder;
  }

  /** Returns a file of ints as a column. */
  static Column ofInts(Scratch file) {
    Region ints = file.region();
    return new MappedColumn(
        ColumnType.INT, (int) (ints.length() / Integer.BYTES), ints, null, null, null);
  }

  MappedColumn with(StoredOrder order) {
    return new MappedColumn(type, size, values, nulls, storedStats, order);
  }

  @Override
  public @Nullable StoredOrder storedOrder() {
    return storedOrder;
  }

  @Override
  public boolean isMapped() {
    return true;
  }

  @Override
  public ColumnType type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean hasNulls() {
    return nulls != null;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls.byteAt(row) != 0;
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    } else if (type == ColumnType.DOUBLE) {
      return getDouble(row);
    } else if (type == ColumnType.INT) {
      return (int) code(row);
    }
    return code(row);
  }

  @Override
  public long getLong(int row) {
    return type == ColumnType.DOUBLE ? super.getLong(row) : code(row);
  }

  @Override
  public double getDouble(int row) {
    return type == ColumnType.DOUBLE ? Double.longBitsToDouble(code(row)) : (double) code(row);
  }

  @Override
  public long code(int row) {
    return wide ? values.longAt(row) : values.intAt(row);
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    for (int i = from; i < to; i++) {
      out[i] = code(rows[i]);
    }
  }

  @Override
  public long sortKey(int row) {
    return type == ColumnType.DOUBLE ? SortKeys.of(getDouble(row)) : code(row);
  }

  @Override
  public Column gather(int[] rows, int count) {
    ColumnBuilder copy = new ColumnBuilder(type, count);
    for (int i = 0; i < count; i++) {
      if (isNull(rows[i])) {
        copy.addNull();
      } else if (type == ColumnType.DOUBLE) {
        copy.addDouble(getDouble(rows[i]));
      } else {
        copy.addLong(code(rows[i]));
      }
    }
    return copy.build();
  }

  @Override
  public ColumnStats stats() {
    return storedStats == null ? super.stats() : storedStats;
  }

  @Override
  public long bytes() {
    return 0;
  }
}
