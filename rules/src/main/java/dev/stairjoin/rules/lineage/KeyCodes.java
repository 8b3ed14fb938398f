package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.join.KeyIndex;
import java.util.Arrays;
import java.util.List;

/** One number for each row of a table, the same in rows whose keys are equal or both NULL. */
final class KeyCodes {
  final long[] codes;

  /** Every code is at least 0, and below this. */
  final long range;

  KeyCodes(List<Column> keys, int size) {
    codes = new long[size];
    long bound = keys.isEmpty() ? 1 : digits(keys.get(0), codes);
    for (int key = 1; key < keys.size(); key++) {
      long[] digits = new long[size];
      long radix = digits(keys.get(key), digits);
      if (bound > Long.MAX_VALUE / radix) {
        bound = renumber(codes);
      }
      for (int row = 0; row < size; row++) {
        codes[row] = codes[row] * radix + digits[row];
      }
      bound *= radix;
    }
    range = bound;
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
