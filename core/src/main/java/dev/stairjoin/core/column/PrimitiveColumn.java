package dev.stairjoin.core.column;

/** A column of numbers in an array, which may be longer than the column. */
abstract class PrimitiveColumn extends Column {
  final long[] nulls;
  private final int size;

  PrimitiveColumn(int size, long[] nulls) {
    this.size = size;
    this.nulls = nulls;
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final boolean hasNulls() {
    return nulls.length > 0;
  }

  @Override
  public final boolean isNull(int row) {
    return Nulls.get(nulls, row);
  }
}
