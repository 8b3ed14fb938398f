package dev.stairjoin.core.column;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column whose numbers are entries in a dictionary. */
final class DictionaryColumn extends CodedColumn {
  private final Dictionary dictionary;

  DictionaryColumn(Column entries, Dictionary dictionary) {
    super(entries);
    this.dictionary = dictionary;
  }

  @Override
  Column with(Column otherNumbers) {
    return new DictionaryColumn(otherNumbers, dictionary);
  }

  @Override
  public ColumnType type() {
    return dictionary.type();
  }

  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : dictionary.value(entry(row));
  }

  @Override
  public long getLong(int row) {
    return number(row).longValue();
  }

  @Override
  public double getDouble(int row) {
    return number(row).doubleValue();
  }

  @Override
  public long code(int row) {
    return dictionary.code(entry(row));
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    numbers.codes(rows, from, to, out);
    if (dictionary.hasAliases()) {
      for (int i = from; i < to; i++) {
        out[i] = dictionary.code((int) out[i]);
      }
    }
  }

  @Override
  public long sortKey(int row) {
    return isNull(row) ? 0 : dictionary.ranks()[entry(row)];
  }

  @Override
  public long bytes() {
    return numbers.bytes() + dictionary.bytes();
  }

  @Override
  Dictionary dictionary() {
    return dictionary;
  }

  private int entry(int row) {
    return (int) numbers.code(row);
  }

  private Number number(int row) {
    return (Number) Objects.requireNonNullElse(get(row), 0);
  }
}
