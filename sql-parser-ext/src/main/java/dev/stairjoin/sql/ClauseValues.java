package dev.stairjoin.sql;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that the clauses accept, whether written as literals or bound to parameters. Each
 * method throws {@link IllegalArgumentException}, with a message for the user, on any other value.
 */
public final class ClauseValues {
  /** What a row count must be. */
  public static final String COUNT_RULE =
      "a row count (TOP-K, LIMIT or OFFSET) must be a whole number from 0 to " + Integer.MAX_VALUE;

  private ClauseValues() {}

  /** Checks the value of TOP-K, LIMIT or OFFSET. */
  public static int count(@Nullable Object value) {
    BigDecimal number = number(value, COUNT_RULE);
    if (number.signum() < 0 || !isWhole(number) || exceedsCounts(number)) {
      throw refusal(COUNT_RULE, value);
    }
    return number.intValueExact();
  }

  /** Returns whether a number is whole, but too large for {@link #count}. */
  public static boolean exceedsCounts(BigDecimal number) {
    return isWhole(number) && number.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0;
  }

  /** Checks a threshold on a probability. */
  public static BigDecimal probability(@Nullable Object value) {
    String rule = "CONFIDENCE THRESHOLD must be a number from 0 to 1";
    BigDecimal number = number(value, rule);
    if (number.signum() < 0 || number.compareTo(BigDecimal.ONE) > 0) {
      throw refusal(rule, value);
    }
    return number;
  }

  /** Checks a threshold on the score of CONFIDENCE BY. */
  public static BigDecimal score(@Nullable Object value) {
    String rule = "CONFIDENCE THRESHOLD must be a finite number";
    BigDecimal number = number(value, rule);
    if (Double.isInfinite(number.doubleValue())) {
      throw refusal(rule, value);
    }
    return number;
  }

  private static boolean isWhole(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0;
  }

  private static BigDecimal number(@Nullable Object value, String rule) {
    try {
      return new BigDecimal(String.valueOf(value));
    } catch (NumberFormatException e) {
      throw refusal(rule, value);
    }
  }

  private static IllegalArgumentException refusal(String rule, @Nullable Object value) {
    return new IllegalArgumentException(rule + ", not " + Objects.toString(value, "NULL"));
  }
}
