package dev.stairjoin.core.column;

/** Maps doubles to longs whose signed order is the order of the doubles. */
public final class SortKeys {
  private SortKeys() {}

  /**
   * Returns the key of a value. Both zeros have one key, and NaN lies above infinity. No key is
   * {@link Long#MIN_VALUE} or {@link Long#MAX_VALUE}, which leaves those free as sentinels.
   */
  public static long of(double value) {
    return flipNegative(Double.doubleToLongBits(value + 0.0));
  }

  /** Returns the value of a key. */
  public static double toDouble(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
