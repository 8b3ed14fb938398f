package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;

/** The errors for a probability that cannot be computed. A wrong one is never an option. */
final class Refusal {
  private Refusal() {}

  static StairjoinException of(String construct) {
    return new StairjoinException("Cannot compute a confidence for " + construct);
  }

  static StairjoinException of(String construct, String advice) {
    return of(construct + ". " + advice);
  }

  static StairjoinException noUncertainTable() {
    return new StairjoinException(
        "This query uses confidence, but none of its tables has a numeric column named conf or confidence."
            + " Declare one with (SELECT *, p AS conf FROM t), or add CONFIDENCE BY p");
  }
}
