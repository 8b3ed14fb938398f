package dev.stairjoin.match.model;

import dev.stairjoin.match.compare.Likeness;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Counts the levels of one comparison. A level between two whole ones is split between them. */
final class Levels {
  static final int COUNT = Likeness.EQUAL + 1;

  /** The expectation weighs as much as this many pairs, and a share of those counted. */
  private static final double EXPECTED_PAIRS = 20;

  private static final double EXPECTED_SHARE = 0.03;

  private final double[] counts = new double[COUNT];

  /** Takes a level in the steps of {@link Evidence}. */
  void add(int level, double weight) {
    int below = below(level);
    double above = (double) level / Evidence.STEPS - below;
    counts[below] += weight * (1 - above);
    counts[below + 1] += weight * above;
  }

  /** Returns each level's share of the pairs, drawn towards what was expected. */
  double[] shares(double[] expected) {
    double counted = Arrays.stream(counts).sum();
    double assumed = EXPECTED_PAIRS + EXPECTED_SHARE * counted;
    double[] shares = new double[COUNT];
    Arrays.setAll(shares, l -> (counts[l] + assumed * expected[l]) / (counted + assumed));
    return shares;
  }

  /** Returns the logarithm of a function of whole levels, interpolated for every step. */
  static double[] logTable(IntToDoubleFunction function) {
    double[] knots = new double[COUNT];
    Arrays.setAll(knots, level -> Math.log(function.applyAsDouble(level)));
    double[] table = new double[Likeness.EQUAL * Evidence.STEPS + 1];
    for (int level = 0; level < table.length; level++) {
      int below = below(level);
      double above = (double) level / Evidence.STEPS - below;
      table[level] = knots[below] * (1 - above) + knots[below + 1] * above;
    }
    return table;
  }

  /**
   * Returns the ratio of two shares at a level, pooled with adjacent levels where needed so that
   * more likeness never counts for less. This is the max-min formula of isotonic regression.
   */
  static double risingRatio(double[] same, double[] other, int level) {
    double best = 0;
    for (int from = 0; from <= level; from++) {
      double worst = Double.POSITIVE_INFINITY;
      for (int to = level + 1; to <= COUNT; to++) {
        double ratio = Arrays.stream(same, from, to).sum() / Arrays.stream(other, from, to).sum();
        worst = Math.min(worst, ratio);
      }
      best = Math.max(best, worst);
    }
    return best;
  }

  private static int below(int level) {
    return Math.min(level / Evidence.STEPS, COUNT - 2);
  }
}
