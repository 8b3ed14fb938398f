package dev.stairjoin.sql.validate;

/** What a parameter is for, which decides the values that it accepts. */
public enum ParameterRole {
  /** An operand of an expression. */
  VALUE,
  /** The value of TOP-K, LIMIT or OFFSET. */
  COUNT,
  /** A threshold on a probability. */
  PROBABILITY,
  /** A threshold on the score of CONFIDENCE BY. */
  SCORE
}
