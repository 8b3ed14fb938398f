package dev.stairjoin.core.column;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, thread-safe sequence of values of one type.
 *
 * <p>Only {@link #get} and {@link #isNull} tell NULL apart. For a NULL, the other accessors return
 * a number that means nothing.
 */
public abstract class Column {
  private volatile @Nullable ColumnStats stats;

  /** Returns the INT column 0, 1, 2 and so on, which takes no memory. */
  public static Column rowNumbers(int size) {
    return new RowNumberColumn(size);
  }

  /** Returns a stand-in for a column that is not loaded, and must not be read. */
  public static Column absent(ColumnType type, int size) {
    return new AbsentColumn(type, size);
  }

  public static Column of(ColumnType type, List<? extends @Nullable Object> values) {
    ColumnBuilder builder = new ColumnBuilder(type);
    for (Object value : values) {
      builder.add(value);
    }
    return builder.build();
  }

  /** Returns the first values of an array as a column, with no copy. NaN stands for NULL. */
  public static Column ofKnown(double[] values, int size) {
    long[] nulls = Nulls.NONE;
    for (int row = 0; row < size; row++) {
      if (Double.isNaN(values[row])) {
        nulls = Nulls.set(nulls, row);
      }
    }
    return new DoubleColumn(values, size, nulls);
  }

  /** Returns a compact copy of columns end to end. A DOUBLE result takes integer pieces too. */
  public static Column concat(ColumnType type, List<Column> pieces) {
    return new Concatenation(pieces).as(type);
  }

  public abstract ColumnType type();

  public abstract int size();

  /** Returns false only if no row is NULL. {@link #stats} has the exact answer. */
  public abstract boolean hasNulls();

  public abstract boolean isNull(int row);

  public abstract @Nullable Object get(int row);

  /** Returns a value of an INT or LONG column. */
  public long getLong(int row) {
    throw new UnsupportedOperationException("A " + type() + " column holds no integers");
  }

  /** Returns a value of any numeric column. */
  public double getDouble(int row) {
    return (double) getLong(row);
  }

  /**
   * Returns a number that two rows share exactly if their values are equal: the integer itself,
   * {@link Double#doubleToLongBits}, or a code of the column's own. {@link Recoder} makes the codes
   * of two such columns comparable.
   */
  public abstract long code(int row);

  /** Sets {@code out[i] = code(rows[i])} for {@code from <= i < to}. */
  public abstract void codes(int[] rows, int from, int to, long[] out);

  /** Returns a number whose signed order among the rows is exactly the order of their values. */
  public abstract long sortKey(int row);

  /** Sets {@code out[row - from] = sortKey(row)} for {@code from <= row < to}. */
  public void sortKeys(int from, int to, long[] out) {
    for (int row = from; row < to; row++) {
      out[row - from] = sortKey(row);
    }
  }

  /** Returns a copy of the first {@code count} of {@code rows}. It shares the dictionary. */
  public abstract Column gather(int[] rows, int count);

  /** As {@link #gather}, with no copy. Those entries of {@code rows} must never change. */
  public Column view(int[] rows, int count) {
    return new ViewColumn(this, rows, count);
  }

  /** As {@link #view}, for the rows that an INT column names. */
  public Column select(Column rows) {
    return new Selection(this, rows);
  }

  public final boolean isAbsent() {
    return this instanceof AbsentColumn;
  }

  /** Whether the rows are in a file, and so may be far more than the heap can hold. */
  public boolean isMapped() {
    return false;
  }

  /** Returns the rows by falling value of this column, if its file has them so. */
  public @Nullable StoredOrder storedOrder() {
    return null;
  }

  public ColumnStats stats() {
    ColumnStats known = stats;
    if (known == null) {
      known = ColumnStats.of(this);
      stats = known;
    }
    return known;
  }

  /** Returns about how much heap the column holds, a shared dictionary included. */
  public abstract long bytes();

  /** Returns what the codes of a {@link DictionaryColumn} stand for. */
  Dictionary dictionary() {
    throw new UnsupportedOperationException("A " + type() + " column has no dictionary");
  }
}
