package dev.stairjoin.match.compare;

import org.jspecify.annotations.Nullable;

/**
 * How two values compare.
 *
 * @param level from 0 for nothing in common, through {@link #NEAR}, to {@link #EQUAL}
 * @param surprise minus the logarithm of the chance that unrelated records share as much
 */
public record Likeness(double level, double surprise) {
  /** The level of values that differ by a slip or two. */
  public static final int NEAR = 5;

  public static final int EQUAL = 6;

  static final Likeness NONE = new Likeness(0, 0);

  static double level(@Nullable Likeness likeness, double ifMissing) {
    return likeness == null ? ifMissing : likeness.level;
  }
}
