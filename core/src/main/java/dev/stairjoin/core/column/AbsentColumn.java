package dev.stairjoin.core.column;

/** Holds the place of a column that no query has needed yet, and fails if it is read. */
final class AbsentColumn extends Column {
  private final ColumnType type;
  private final int size;

  AbsentColumn(ColumnType type, int size) {
    this.type = type;
    this.size = size;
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
  public long bytes() {
    return 0;
  }

  @Override
  public boolean hasNulls() {
    throw unread();
  }

  @Override
  public boolean isNull(int row) {
    throw unread();
  }

  @Override
  public Object get(int row) {
    throw unread();
  }

  @Override
  public long code(int row) {
    throw unread();
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    throw unread();
  }

  @Override
  public long sortKey(int row) {
    throw unread();
  }

  @Override
  public Column gather(int[] rows, int count) {
    throw unread();
  }

  private static RuntimeException unread() {
    return new IllegalStateException("A column was used before it was loaded");
  }
}
