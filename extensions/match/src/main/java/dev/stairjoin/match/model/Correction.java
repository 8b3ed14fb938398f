package dev.stairjoin.match.model;

import dev.stairjoin.match.compare.Likeness;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * What the verdicts say that the model has wrong: a ridge logistic regression on the levels, on top
 * of the model's log-odds. A few verdicts are lost among all the pairs that the mixture counts, but
 * they do move this. That reviewers see mostly unsure pairs does not bias a regression.
 */
final class Correction {
  private static final int PASSES = 50;

  /** The inverse of the variance that each coefficient has before any verdict. */
  private static final double RIDGE = 2;

  private final Evidence evidence;
  private final double[] coefficients;

  /** Fits by coordinate descent, with steps that a bound on the curvature keeps safe. */
  Correction(Evidence evidence, Verdicts verdicts, IntToDoubleFunction logOdds) {
    this.evidence = evidence;
    coefficients = new double[evidence.aspects().size() + 1];
    int[] pairs = verdicts.pairs();
    double[] fitted = Arrays.stream(pairs).mapToDouble(logOdds).toArray();
    for (int pass = 0; pass < PASSES; pass++) {
      for (int c = 0; c < coefficients.length; c++) {
        double slope = -RIDGE * coefficients[c];
        double curvature = RIDGE;
        for (int i = 0; i < pairs.length; i++) {
          double x = feature(pairs[i], c);
          slope += x * ((verdicts.isSame(pairs[i]) ? 1 : 0) - 1 / (1 + Math.exp(-fitted[i])));
          curvature += x * x / 4;
        }
        coefficients[c] += slope / curvature;
        for (int i = 0; i < pairs.length; i++) {
          fitted[i] += feature(pairs[i], c) * slope / curvature;
        }
      }
    }
  }

  /** Returns what to add to a pair's log-odds. */
  double of(int pair) {
    double sum = 0;
    for (int c = 0; c < coefficients.length; c++) {
      sum += coefficients[c] * feature(pair, c);
    }
    return sum;
  }

  /** Returns a level scaled from -1 to 1, or 0 if it is missing. The last feature is constant. */
  private double feature(int pair, int comparison) {
    if (comparison == coefficients.length - 1) {
      return 1;
    }
    int level = evidence.level(pair, comparison);
    return level == Evidence.MISSING ? 0 : 2.0 * level / (Likeness.EQUAL * Evidence.STEPS) - 1;
  }
}
