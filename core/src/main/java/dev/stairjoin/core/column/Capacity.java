package dev.stairjoin.core.column;

import dev.stairjoin.core.StairjoinException;

/** How arrays grow. */
final class Capacity {
  static final int MAX = Integer.MAX_VALUE - 16;

  private Capacity() {}

  /** Returns the next length for an array that needs more than {@code used} elements. */
  static int after(long used) {
    if (used >= MAX) {
      throw new StairjoinException("A column is too large: an array holds " + MAX + " elements");
    }
    return (int) Math.min(MAX, used + used / 2 + 8);
  }
}
