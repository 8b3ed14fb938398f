package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.join.KeyIndex;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One number for each row of a table, the same in rows whose keys are equal or both NULL. */
final class KeyCodes {
  final long[] codes;

  /** Every code is at least 0, and below this. */
  final long range;

  KeyCodes(List<Column> keys, int size) {
    codes = new long[size];
    long bound = 1;
    for (Column key : keys) {
      Digits digits = Digits.of(key);
      if (bound > Long.MAX_VALUE / digits.radix) {
        bound = renumber(codes);
      }
      Parallel.ranges(0, size, (from, to) -> digits.append(codes, from, to));
      bound *= digits.radix;
    }
    range = bound;
  }

  /** Gives equal values of a key one number below {@code radix}, and NULL 0. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Digits(Column key, long @Nullable [] renumbered, long min, long radix) {
    static Digits of(Column key) {
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int row = 0; row < key.size(); row++) {
        long code = key.code(row);
        min = code < min ? code : min;
        max = code > max ? code : max;
      }
      if (max - min >= 0 && max - min < Integer.MAX_VALUE) {
        return new Digits(key, null, min, max - min + 2);
      }
      long[] codes = new long[key.size()];
      Arrays.setAll(codes, key::code);
      return new Digits(key, codes, 0, renumber(codes) + 2);
    }

    void append(long[] codes, int from, int to) {
      boolean hasNulls = key.hasNulls();
      for (int row = from; row < to; row++) {
        long code = renumbered == null ? key.code(row) : renumbered[row];
        codes[row] = codes[row] * radix + (hasNulls && key.isNull(row) ? 0 : code - min + 1);
      }
    }
  }

  /** Replaces each code by the first row that has it. Returns a number above them all. */
  private static long renumber(long[] codes) {
    KeyIndex firsts = new KeyIndex(codes.clone(), codes.length);
    Arrays.setAll(codes, row -> firsts.find(codes[row]));
    return codes.length;
  }
}
