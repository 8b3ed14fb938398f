package dev.stairjoin.core.lineage;

/**
 * The probability that at least one of some independent events holds.
 *
 * <p>It is a compensated sum of {@code p * (1 - total)}. The usual {@code 1 - product(1 - p)} would
 * lose small probabilities, and a plain sum would drift over millions of terms.
 */
final class AnyOf {
  private double total;
  private double excess;

  void add(double probability) {
    double term = probability * (1 - total + excess) - excess;
    double sum = total + term;
    excess = sum - total - term;
    total = sum;
  }

  double value() {
    return Math.min(1, total);
  }
}
