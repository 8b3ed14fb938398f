package dev.stairjoin.core.column;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A STRING or OBJECT column: an INT column of entries in a dictionary. */
final class DictionaryColumn extends Column {
  private final Column entries;
  private final Dictionary dictionary;

  DictionaryColumn(Column entries, Dictionary dictionary) {
    this.entries = entries;
    this.dictionary = dictionary;
  }

  Column entries() {
    return entries;
  }

  @Override
  public Column select(Column rows) {
    return new DictionaryColumn(entries.select(rows), dictionary);
  }

  @Override
  public boolean isMapped() {
    return entries.isMapped();
  }

  @Override
  public ColumnType type() {
    return dictionary.type();
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public boolean hasNulls() {
    return entries.hasNulls();
  }

  @Override
  public boolean isNull(int row) {
    return entries.isNull(row);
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
    entries.codes(rows, from, to, out);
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
  public Column gather(int[] rows, int count) {
    return new DictionaryColumn(entries.gather(rows, count), dictionary);
  }

  @Override
  public long bytes() {
    return entries.bytes() + dictionary.bytes();
  }

  @Override
  Dictionary dictionary() {
    return dictionary;
  }

  private int entry(int row) {
    return (int) entries.code(row);
  }

  private Number number(int row) {
    return (Number) Objects.requireNonNullElse(get(row), 0);
  }
}
