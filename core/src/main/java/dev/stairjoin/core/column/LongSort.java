package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A stable radix sort of keys that carry a value each, most significant digit first.
 *
 * <p>Each step takes its digit from the top of the range that its keys really span. So bits that
 * all keys share cost nothing, and after one step the buckets of typical scores fit in the cache.
 */
public final class LongSort {
  private static final int INSERTION_LIMIT = 32;
  private static final int MAX_DIGIT_BITS = 11;
  private static final int PARALLEL_LIMIT = 1 << 17;

  private final long[] keys;
  private final int[] values;
  private final long[] spareKeys;
  private final int[] spareValues;

  /** The position in the keys that position 0 of the spare arrays stands for. */
  private final int origin;

  private LongSort(long[] keys, int[] values, int from, int to) {
    this.keys = keys;
    this.values = values;
    this.spareKeys = new long[to - from];
    this.spareValues = new int[to - from];
    this.origin = from;
  }

  /** Sorts {@code from <= i < to} by signed key, largest first. Equal keys keep their order. */
  public static void descending(long[] keys, int[] values, int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(keys, values, from, to);
    } else if (!isDescending(keys, from, to)) {
      new LongSort(keys, values, from, to).sortOnAllCores(from, to);
    }
  }

  static boolean isDescending(long[] keys, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (keys[i] > keys[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Numbers the buckets of the keys from {@code min} to {@code max}, largest keys first. */
  private record Digit(long min, long max, int shift) {
    static Digit of(long min, long max, int count) {
      int bits = Math.min(MAX_DIGIT_BITS, 32 - Integer.numberOfLeadingZeros(count));
      return new Digit(min, max, Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - bits));
    }

    int bucket(long key) {
      return (int) ((max - key) >>> shift);
    }

    int buckets() {
      return bucket(min) + 1;
    }
  }

  private void sortOnAllCores(int from, int to) {
    int size = to - from;
    if (size < PARALLEL_LIMIT) {
      sort(from, to);
      return;
    }
    int parts = Parallel.parts(size);
    int[] cuts = new int[parts + 1];
    for (int p = 0; p <= parts; p++) {
      cuts[p] = from + (int) ((long) size * p / parts);
    }
    Digit[] digits = new Digit[parts];
    Parallel.each(parts, p -> digits[p] = digit(cuts[p], cuts[p + 1]));
    Digit digit = union(digits, size);
    if (digit.min == digit.max) {
      return;
    }
    int[][] next = new int[parts][];
    Parallel.each(parts, p -> next[p] = count(digit, cuts[p], cuts[p + 1]));
    toPositions(next, from);
    Parallel.each(parts, p -> scatter(digit, cuts[p], cuts[p + 1], next[p]));

    int[] ends = next[parts - 1];
    int large = Math.max(PARALLEL_LIMIT, size / (2 * parts));
    AtomicInteger claimed = new AtomicInteger();
    Parallel.each(
        parts,
        p -> {
          for (int b = claimed.getAndIncrement(); b < ends.length; b = claimed.getAndIncrement()) {
            int start = b == 0 ? from : ends[b - 1];
            copyBack(start, ends[b]);
            if (ends[b] - start <= large) {
              sort(start, ends[b]);
            }
          }
        });
    int start = from;
    for (int end : ends) {
      if (end - start > large) {
        sortOnAllCores(start, end);
      }
      start = end;
    }
  }

  private void sort(int from, int to) {
    if (to - from > INSERTION_LIMIT) {
      Digit digit = digit(from, to);
      if (digit.min == digit.max) {
        return;
      }
      int[] next = count(digit, from, to);
      toPositions(new int[][] {next}, from);
      scatter(digit, from, to, next);
      copyBack(from, to);
      int start = from;
      for (int end : next) {
        if (end - start > INSERTION_LIMIT) {
          sort(start, end);
        }
        start = end;
      }
    }
    // One pass finishes all the small buckets, as no key has to leave its own.
    insertionSort(keys, values, from, to);
  }

  private Digit digit(int from, int to) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      min = Math.min(min, keys[i]);
      max = Math.max(max, keys[i]);
    }
    return Digit.of(min, max, to - from);
  }

  private static Digit union(Digit[] digits, int size) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (Digit digit : digits) {
      min = Math.min(min, digit.min);
      max = Math.max(max, digit.max);
    }
    return Digit.of(min, max, size);
  }

  private int[] count(Digit digit, int from, int to) {
    int[] counts = new int[digit.buckets()];
    for (int i = from; i < to; i++) {
      counts[digit.bucket(keys[i])]++;
    }
    return counts;
  }

  /** Replaces each part's count of each bucket by the position of its first key. */
  public static void toPositions(int[][] counts, int from) {
    int position = from;
    for (int bucket = 0; bucket < counts[0].length; bucket++) {
      for (int[] part : counts) {
        int count = part[bucket];
        part[bucket] = position;
        position += count;
      }
    }
  }

  private void scatter(Digit digit, int from, int to, int[] next) {
    for (int i = from; i < to; i++) {
      int target = next[digit.bucket(keys[i])]++ - origin;
      spareKeys[target] = keys[i];
      spareValues[target] = values[i];
    }
  }

  private void copyBack(int from, int to) {
    System.arraycopy(spareKeys, from - origin, keys, from, to - from);
    System.arraycopy(spareValues, from - origin, values, from, to - from);
  }

  private static void insertionSort(long[] keys, int[] values, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      if (keys[i - 1] < key) {
        int value = values[i];
        int hole = i;
        do {
          keys[hole] = keys[hole - 1];
          values[hole] = values[hole - 1];
          hole--;
        } while (hole > from && keys[hole - 1] < key);
        keys[hole] = key;
        values[hole] = value;
      }
    }
  }
}
