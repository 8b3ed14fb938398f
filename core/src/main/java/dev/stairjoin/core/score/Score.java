package dev.stairjoin.core.score;

import java.io.Serializable;
import java.util.List;

/**
 * The shape of a numeric expression, as far as its monotonicity depends on it.
 *
 * <p>A {@code Score} is analysed and never evaluated. Results and bounds are both computed by the
 * host engine's own code, in its own types, so they cannot disagree.
 */
public sealed interface Score extends Serializable {
  NumberType type();

  /** The one expression of an input that the score depends on. */
  record Term(int input, NumberType type) implements Score {}

  /** A value that is the same for all rows, and may be known only at run time. */
  record Constant(int slot, NumberType type) implements Score {}

  /** An operation. The operands that follow the first of POWER and ROUND are constants. */
  record Call(Operator operator, NumberType type, List<Score> operands) implements Score {}

  /** The operations whose effect on order is known. All but three yield NULL on a NULL operand. */
  enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    NEGATE,
    LEAST,
    GREATEST,
    /** LEAST that skips NULL operands. */
    LEAST_KNOWN,
    /** GREATEST that skips NULL operands. */
    GREATEST_KNOWN,
    COALESCE,
    CAST,
    POWER,
    LN,
    LOG10,
    EXP,
    /** Rounding in any fixed direction, to the number of decimals in the second operand or to 0. */
    ROUND,
    /** A function declared never to fail, yield NaN or fall when an operand rises. */
    RISING
  }
}
