package dev.stairjoin.core.score;

import java.io.Serializable;

/**
 * What the analysis needs to know of the type in which a value is computed.
 *
 * @param limit the least magnitude that overflows
 * @param digits how many significant decimal digits a value can have
 * @param step the greatest absolute error of rounding into the type, or 0 where nothing is rounded
 */
public record NumberType(Kind kind, double limit, int digits, double step) implements Serializable {
  public static final NumberType DOUBLE =
      new NumberType(Kind.DOUBLE, Double.POSITIVE_INFINITY, 17, 0);
  public static final NumberType FLOAT =
      new NumberType(Kind.FLOAT, Float.MAX_VALUE, 9, Float.MIN_NORMAL);

  /** How values are represented. */
  public enum Kind {
    DOUBLE,
    FLOAT,
    INTEGER,
    DECIMAL
  }

  /** A two's-complement integer. */
  public static NumberType integer(int bits) {
    return new NumberType(Kind.INTEGER, Math.scalb(1.0, bits - 1), 19, 0);
  }

  public static NumberType decimal(int precision, int scale) {
    return new NumberType(Kind.DECIMAL, Math.pow(10, precision - scale), precision, 0);
  }

  /** This type, for an operation whose true result may not fit the given number of decimals. */
  public NumberType roundedTo(int scale) {
    return new NumberType(kind, limit, digits, Math.pow(10, -scale));
  }

  /** Whether different values of up to this magnitude always convert to different doubles. */
  public boolean isDistinctAsDouble(double magnitude) {
    return switch (kind) {
      case DOUBLE, FLOAT -> true;
      case INTEGER -> magnitude < 0x1p53;
      case DECIMAL -> digits <= 15;
    };
  }
}
