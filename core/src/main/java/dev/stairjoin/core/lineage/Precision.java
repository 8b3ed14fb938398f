package dev.stairjoin.core.lineage;

import dev.stairjoin.core.StairjoinException;

/**
 * How well probabilities must be known.
 *
 * @param epsilon the most that an estimate may differ from either end of its interval
 * @param delta the chance that any interval of a call misses the truth
 * @param seed fixes the samples
 * @param independent false if events may be correlated in any way
 * @param exactWork steps of case analysis that one answer may take; 0 turns every exact method off
 */
public record Precision(
    double epsilon, double delta, long seed, boolean independent, long exactWork) {

  /** Gives up on an exact result after a few times as long as sampling to 0.01 would take. */
  public static final long DEFAULT_EXACT_WORK = 200_000;

  public Precision {
    requireFraction("epsilon", epsilon);
    requireFraction("delta", delta);
  }

  private static void requireFraction(String name, double value) {
    if (!(value > 0 && value < 1)) {
      throw new StairjoinException(name + " must be above 0 and below 1, not " + value);
    }
  }
}
