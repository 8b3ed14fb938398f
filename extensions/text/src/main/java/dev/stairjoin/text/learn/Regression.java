package dev.stairjoin.text.learn;

import java.util.Arrays;
import java.util.List;

/**
 * Logistic regression on the cues and the logarithm of length, with normal priors. Fitted by
 * coordinate descent, starting from the previous fit.
 */
final class Regression {
  private static final int PASSES = 8;
  private static final double LONGEST_STEP = 1;
  private static final double BIAS_MEAN = -2;
  private static final double BIAS_VARIANCE = 16;

  /** Until the data say otherwise, twice the text has twice the odds of holding a tuple. */
  private static final double SLOPE_MEAN = 1;

  private static final double SLOPE_VARIANCE = 0.1;

  /**
   * Processed documents, numbered from 0.
   *
   * @param columns for each cue, the examples that have it
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Examples(boolean[] useful, double[] logLength, int[][] columns) {}

  private final int fold;
  private double bias = BIAS_MEAN;
  private double slope = SLOPE_MEAN;
  private double[] weights = {};

  Regression(int fold) {
    this.fold = fold;
  }

  double base(double logLength) {
    return bias + slope * logLength;
  }

  double weight(int cue) {
    return weights[cue];
  }

  /** Fits to the examples, each of which weighs as much as its entry in {@code counts}. */
  void fit(List<Cues.Cue> cues, Examples examples, double[] counts) {
    int known = weights.length;
    weights = Arrays.copyOf(weights, cues.size());
    for (int cue = known; cue < weights.length; cue++) {
      weights[cue] = cues.get(cue).mean(fold);
    }
    double[] odds = odds(cues, examples);
    for (int pass = 0; pass < PASSES; pass++) {
      fitBase(examples, counts, odds);
      for (int cue = 0; cue < weights.length; cue++) {
        Cues.Cue prior = cues.get(cue);
        int[] column = examples.columns[cue];
        double gradient = (prior.mean(fold) - weights[cue]) / prior.variance();
        double curvature = 1 / prior.variance();
        for (int example : column) {
          double miss = 1 / (1 + odds[example]);
          gradient += counts[example] * (examples.useful[example] ? miss : miss - 1);
          curvature += counts[example] * miss * (1 - miss);
        }
        double step = step(gradient, curvature);
        weights[cue] += step;
        double factor = Math.exp(step);
        for (int example : column) {
          odds[example] *= factor;
        }
      }
    }
    fitBase(examples, counts, odds);
  }

  private double[] odds(List<Cues.Cue> cues, Examples examples) {
    double[] scores = Arrays.stream(examples.logLength).map(this::base).toArray();
    for (int cue = 0; cue < weights.length; cue++) {
      for (int example : examples.columns[cue]) {
        scores[example] += weights[cue];
      }
      // The head start of its own cues must not explain a document, or it would teach nothing.
      Cues.Origin origin = cues.get(cue).origin();
      if (origin != null) {
        scores[origin.example()] -= cues.get(cue).mean(fold);
      }
    }
    return Arrays.stream(scores).map(Math::exp).toArray();
  }

  /** One Newton step on the bias and the slope together, as they are strongly correlated. */
  private void fitBase(Examples examples, double[] counts, double[] odds) {
    double byBias = (BIAS_MEAN - bias) / BIAS_VARIANCE;
    double bySlope = (SLOPE_MEAN - slope) / SLOPE_VARIANCE;
    double biasBias = 1 / BIAS_VARIANCE;
    double biasSlope = 0;
    double slopeSlope = 1 / SLOPE_VARIANCE;
    for (int example = 0; example < odds.length; example++) {
      double miss = 1 / (1 + odds[example]);
      double error = counts[example] * (examples.useful[example] ? miss : miss - 1);
      double spread = counts[example] * miss * (1 - miss);
      double x = examples.logLength[example];
      byBias += error;
      bySlope += error * x;
      biasBias += spread;
      biasSlope += spread * x;
      slopeSlope += spread * x * x;
    }
    double determinant = biasBias * slopeSlope - biasSlope * biasSlope;
    double biasStep = step(byBias * slopeSlope - bySlope * biasSlope, determinant);
    double slopeStep = step(bySlope * biasBias - byBias * biasSlope, determinant);
    bias += biasStep;
    slope += slopeStep;
    for (int example = 0; example < odds.length; example++) {
      odds[example] *= Math.exp(biasStep + slopeStep * examples.logLength[example]);
    }
  }

  private static double step(double gradient, double curvature) {
    return Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, gradient / curvature));
  }
}
