package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/** The errors for a probability that cannot be computed. A wrong one is never an option. */
final class Refusal {
  private Refusal() {}

  static StairjoinException of(String construct) {
    return new StairjoinException("Cannot compute a confidence for " + construct);
  }

  static StairjoinException of(String construct, String advice) {
    return of(construct + ". " + advice);
  }

  /**
   * For an uncertain sub-query that is not a whole conjunct of WHERE, but part of {@code place}.
   */
  static StairjoinException ofSubQuery(RexSubQuery query, RexNode place) {
    if (query.isA(SqlKind.SCALAR_QUERY)) {
      return of("a scalar sub-query over an uncertain table", "Write it as a join");
    }
    if (!query.isA(SqlKind.IN) && !query.isA(SqlKind.EXISTS)) {
      String name = query.isA(SqlKind.SOME) ? "SOME, ANY or ALL" : query.getOperator().getName();
      return of(name + " with a sub-query over an uncertain table");
    }
    if (place.isA(SqlKind.NOT) && ((RexCall) place).getOperands().contains(query)) {
      return of("NOT " + query.getKind() + " over an uncertain table");
    }
    return of(
        query.getKind() + " over an uncertain table in this place",
        "It must be a condition of WHERE, alone or joined to others by AND. For OR, use UNION");
  }

  static StairjoinException noUncertainTable() {
    return new StairjoinException(
        "This query uses confidence, but none of its tables has a numeric column named conf or confidence."
            + " Declare one with (SELECT *, p AS conf FROM t), or add CONFIDENCE BY p");
  }
}
