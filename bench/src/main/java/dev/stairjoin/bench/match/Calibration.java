package dev.stairjoin.bench.match;

import dev.stairjoin.match.model.ScoredPair;
import java.util.List;
import java.util.function.Predicate;

/** Whether pairs given a probability are that often the same. */
final class Calibration {
  private static final double[] BOUNDS = {0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1};

  private final int[] pairs = new int[BOUNDS.length - 1];
  private final int[] same = new int[pairs.length];
  private final double[] expected = new double[pairs.length];

  /** Counts the pairs, and returns the sum of their squared errors. */
  double add(List<ScoredPair> scored, Predicate<ScoredPair> isSame) {
    double errors = 0;
    for (ScoredPair pair : scored) {
      int bin = 0;
      while (bin < pairs.length - 1 && pair.probability() >= BOUNDS[bin + 1]) {
        bin++;
      }
      int truth = isSame.test(pair) ? 1 : 0;
      pairs[bin]++;
      same[bin] += truth;
      expected[bin] += pair.probability();
      errors += Math.pow(pair.probability() - truth, 2);
    }
    return errors;
  }

  void print(Report report) {
    report.table("Probability", "Pairs", "Mean probability", "Share that are the same");
    for (int bin = 0; bin < pairs.length; bin++) {
      int count = Math.max(1, pairs[bin]);
      report.row(
          "%.2f to %.2f | %d | %.3f | %.3f",
          BOUNDS[bin],
          BOUNDS[bin + 1],
          pairs[bin],
          expected[bin] / count,
          (double) same[bin] / count);
    }
  }
}
