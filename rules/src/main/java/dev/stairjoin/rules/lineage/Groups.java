package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.join.KeyIndex;
import java.util.Arrays;

/** The rows of a table, grouped by their keys. Rows keep their order. */
final class Groups {
  private final KeyIndex index;
  private final int[] firstRows;

  Groups(KeyCodes keys) {
    int size = keys.codes.length;
    index = new KeyIndex(keys.codes, size);
    int[] firsts = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      firsts[count] = row;
      count += index.start(row) < index.end(row) ? 1 : 0;
    }
    firstRows = count == size ? firsts : Arrays.copyOf(firsts, count);
  }

  int count() {
    return firstRows.length;
  }

  /** The rows of a group are {@link #row} of {@code start <= place < end}. */
  int start(int group) {
    return index.start(firstRows[group]);
  }

  int end(int group) {
    return index.end(firstRows[group]);
  }

  int row(int place) {
    return index.entry(place);
  }

  /** Returns each group's value of a key. */
  Column valuesOf(Column key) {
    return count() == key.size() ? key : key.gather(firstRows, count());
  }
}
