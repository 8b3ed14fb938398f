package dev.stairjoin.core.column;

import java.util.Arrays;

/** Bitmaps of NULL rows. A bitmap may end early, so a column without NULLs has an empty one. */
final class Nulls {
  static final long[] NONE = {};

  private Nulls() {}

  static boolean get(long[] bits, int row) {
    int word = row >>> 6;
    return word < bits.length && (bits[word] & (1L << row)) != 0;
  }

  /** Marks a row, and returns the bitmap or a longer copy of it. */
  static long[] set(long[] bits, int row) {
    int word = row >>> 6;
    long[] result = word < bits.length ? bits : Arrays.copyOf(bits, word + word / 2 + 1);
    result[word] |= 1L << row;
    return result;
  }

  static long[] gather(long[] bits, int[] rows, int count) {
    long[] result = NONE;
    if (bits.length > 0) {
      for (int i = 0; i < count; i++) {
        if (get(bits, rows[i])) {
          result = set(result, i);
        }
      }
    }
    return result;
  }
}
