package dev.stairjoin.core.column;

/** A STRING or OBJECT column, which stores a number for each row in a column of integers. */
abstract class CodedColumn extends Column {
  final Column numbers;

  CodedColumn(Column numbers) {
    this.numbers = numbers;
  }

  /** Returns the column for which other such numbers stand. */
  abstract Column with(Column otherNumbers);

  @Override
  public final int size() {
    return numbers.size();
  }

  @Override
  public final boolean hasNulls() {
    return numbers.hasNulls();
  }

  @Override
  public final boolean isNull(int row) {
    return numbers.isNull(row);
  }

  @Override
  public final boolean isMapped() {
    return numbers.isMapped();
  }

  @Override
  public final Column gather(int[] rows, int count) {
    return with(numbers.gather(rows, count));
  }

  @Override
  public final Column select(Column rows) {
    return with(numbers.select(rows));
  }

  @Override
  public final Column view(int[] rows, int count) {
    return with(numbers.view(rows, count));
  }
}
