package dev.stairjoin.bench.data;

import java.util.Locale;

/** How confidences are spread over [0, 1]. */
public enum Distribution {
  UNIFORM,
  /** Beta(1, 3): few rows are near 1. */
  SKEWED_LOW,
  /** Beta(1, 1/3): a tenth of the rows are above 0.999. */
  SKEWED_HIGH,
  /** The best 40% of the rows share one confidence. */
  TIED;

  double quantile(double share) {
    return switch (this) {
      case UNIFORM -> share;
      case SKEWED_LOW -> 1 - StrictMath.cbrt(1 - share);
      case SKEWED_HIGH -> 1 - StrictMath.pow(1 - share, 3);
      case TIED -> Math.min(0.9, 1.5 * share);
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
