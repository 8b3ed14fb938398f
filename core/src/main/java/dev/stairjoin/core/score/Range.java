package dev.stairjoin.core.score;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The values that an expression can take. The ends are NaN if NaN is among them. */
public record Range(double min, double max, boolean nullable) implements Serializable {
  /** Covers the error of FLOAT arithmetic, and of doing exact arithmetic in doubles. */
  private static final double RELATIVE_ERROR = 1e-6;

  public static Range of(@Nullable Number value) {
    return value == null
        ? new Range(0, 0, true)
        : new Range(value.doubleValue(), value.doubleValue(), false);
  }

  public double magnitude() {
    return Math.max(Math.abs(min), Math.abs(max));
  }

  /** Moves both ends outward, but never across zero, because rounding keeps signs. */
  Range widen(double step) {
    return new Range(-raise(-min, step), raise(max, step), nullable);
  }

  private static double raise(double end, double step) {
    double raised = end + Math.abs(end) * RELATIVE_ERROR + step;
    return end <= 0 ? Math.min(raised, 0) : raised;
  }
}
