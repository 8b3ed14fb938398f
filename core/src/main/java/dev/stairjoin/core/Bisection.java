package dev.stairjoin.core;

import java.util.function.IntPredicate;

/** Binary search over anything that is numbered. */
public final class Bisection {
  private Bisection() {}

  /**
   * Returns the first {@code i} with {@code from <= i < to} that passes a test, or else {@code to}.
   * Whatever follows one that passes must pass too.
   */
  public static int first(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }
}
