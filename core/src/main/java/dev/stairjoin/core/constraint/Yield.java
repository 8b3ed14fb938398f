package dev.stairjoin.core.constraint;

/**
 * The probabilistic strategy's estimate, from a round in which {@code passed} of {@code tested}
 * complete results met the conditions. A bad estimate costs another round, and never an answer.
 */
public record Yield(long tested, long passed) {
  /** The standard normal quantile of 95%. */
  private static final double Z = 1.645;

  /**
   * By how much prefixes must grow for their join to hold, probably, the best k results that pass.
   * The join of n prefixes grows as their depth to the n-th power, and about 1/n! of it lies above
   * the corner bound.
   */
  public double growth(int k, int inputs) {
    double results = resultsNeeded(k, lowRate());
    for (int n = 2; n <= inputs; n++) {
      results *= n;
    }
    return Math.pow(results / tested, 1.0 / inputs);
  }

  /** The lower end of Wilson's interval for the share that passes. */
  double lowRate() {
    double spread = Z * Math.sqrt((double) passed * (tested - passed) / tested + Z * Z / 4);
    return Math.max(0, (passed + Z * Z / 2 - spread) / (tested + Z * Z));
  }

  /** The least N for which Binomial(N, rate) reaches k 95% of the time, by normal approximation. */
  static double resultsNeeded(int k, double rate) {
    double margin = Z * Math.sqrt(1 - rate);
    double root = (margin + Math.sqrt(margin * margin + 4 * (k - 0.5))) / 2;
    return Math.ceil(root * root / rate);
  }
}
