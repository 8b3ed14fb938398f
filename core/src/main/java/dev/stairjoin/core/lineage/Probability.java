package dev.stairjoin.core.lineage;

/**
 * An answer's probability, and an interval that holds the truth.
 *
 * <p>Under unknown dependence the interval holds whatever the correlation, and the value is its
 * lower end.
 */
public record Probability(double value, double low, double high) {
  /** The probability of a lineage with an event whose own is unknown: NaN throughout. */
  public static final Probability UNKNOWN = exact(Double.NaN);

  public static Probability exact(double value) {
    return new Probability(value, value, value);
  }

  /** Whether nothing was estimated, which is so of {@link #UNKNOWN} too. */
  public boolean isExact() {
    return Double.compare(low, high) == 0;
  }

  public boolean isUnknown() {
    return Double.isNaN(value);
  }
}
