package dev.stairjoin.core;

import java.util.function.IntPredicate;
import java.util.function.LongPredicate;

/** Binary search over anything that is numbered. */
public final class Bisection {
  private Bisection() {}

  /**
   * Returns the first {@code i} with {@code from <= i < to} that passes a test, or else {@code to}.
   * Whatever follows one that passes must pass too.
   */
  public static int first(int from, int to, IntPredicate test) {
    return (int) firstLong(from, to, i -> test.test((int) i));
  }

  /** {@link #first}, for numbers of any size from 0 up. */
  public static long firstLong(long from, long to, LongPredicate test) {
    long low = from;
    long high = to;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }
}
