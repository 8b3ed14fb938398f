package dev.stairjoin.bench.data;

import java.util.Locale;

/** How confidences are spread over [0, 1]. */
public enum Distribution {
  UNIFORM,
  SKEWED_LOW,
  SKEWED_HIGH,
  /** The best 40% of the rows share one confidence. */
  TIED;

  double quantile(double share) {
    return switch (this) {
      case UNIFORM -> share;
      case SKEWED_LOW -> Math.pow(share, 4);
      case SKEWED_HIGH -> Math.pow(share, 0.25);
      case TIED -> Math.min(0.9, 1.5 * share);
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
