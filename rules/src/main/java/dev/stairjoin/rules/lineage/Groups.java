package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.join.KeyIndex;
import java.util.Arrays;
import java.util.List;

/** The rows of a table, grouped by some columns. NULL equals NULL, and rows keep their order. */
final class Groups {
  private final KeyIndex index;
  private final int[] firstRows;

  /** With no columns, all the rows form one group. */
  Groups(List<Column> keys, int size) {
    long[] packed = new long[size];
    long range = 1;
    for (Column key : keys) {
      long[] digits = new long[size];
      long radix = digits(key, digits);
      if (Math.multiplyHigh(range, radix) != 0 || range * radix < 0) {
        range = renumber(packed);
      }
      Parallel.ranges(
          0,
          size,
          (from, to) -> {
            for (int row = from; row < to; row++) {
              packed[row] = packed[row] * radix + digits[row];
            }
          });
      range *= radix;
    }
    index = new KeyIndex(packed, size);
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

  /** Gives equal values one small number, and NULL 0. Returns a number above them all. */
  private static long digits(Column key, long[] digits) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < digits.length; row++) {
      long code = key.code(row);
      digits[row] = code;
      min = code < min ? code : min;
      max = code > max ? code : max;
    }
    if (max - min < 0 || max - min >= Integer.MAX_VALUE) {
      min = 0;
      max = renumber(digits);
    }
    boolean hasNulls = key.hasNulls();
    for (int row = 0; row < digits.length; row++) {
      digits[row] = hasNulls && key.isNull(row) ? 0 : digits[row] - min + 1;
    }
    return digits.length == 0 ? 1 : max - min + 2;
  }

  /** Replaces each code by the first row that has it. Returns a number above them all. */
  private static long renumber(long[] codes) {
    KeyIndex firsts = new KeyIndex(codes.clone(), codes.length);
    Arrays.setAll(codes, row -> firsts.find(codes[row]));
    return codes.length;
  }
}
