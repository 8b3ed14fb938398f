package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.sql.ClauseValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A parameter of a statement: a {@code ?}, or a literal that was lifted out. */
public record Parameter(RelDataType type, Role role) {
  /** What a parameter is for. */
  public enum Role {
    /** An operand of an expression. */
    VALUE,
    /** The INTEGER value of TOP-K, LIMIT or OFFSET. */
    COUNT,
    /** A DOUBLE threshold from 0 to 1. */
    PROBABILITY,
    /** A threshold under CONFIDENCE BY: DECIMAL for an exact score, else DOUBLE. */
    SCORE
  }

  /**
   * Returns a bound value in the class that the plan expects. A {@link Role#VALUE} is not touched.
   *
   * @throws StairjoinException if its clause would refuse the value as a literal
   */
  public @Nullable Object check(@Nullable Object value) {
    try {
      return switch (role) {
        case VALUE -> value;
        case COUNT -> ClauseValues.count(value);
        case PROBABILITY -> ClauseValues.probability(value).doubleValue();
        case SCORE ->
            SqlTypeUtil.isDecimal(type)
                ? ClauseValues.score(value)
                : (Object) ClauseValues.score(value).doubleValue();
      };
    } catch (IllegalArgumentException e) {
      throw new StairjoinException("Bad parameter: " + e.getMessage(), e);
    }
  }
}
