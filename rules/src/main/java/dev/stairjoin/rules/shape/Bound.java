package dev.stairjoin.rules.shape;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * An aggregation constraint: a comparison of a constant with a known function of several inputs.
 */
public record Bound(RexNode test, Comparison comparison, ScoreShape shape) {
  /** Returns the bounds that a conjunct sets: one, or two for an equality, or none. */
  public static List<Bound> of(
      RexNode conjunct, Fields fields, List<Integer> inputs, RexBuilder rex) {
    List<RexNode> tests = List.of(conjunct);
    if (conjunct.isA(SqlKind.EQUALS)) {
      List<RexNode> sides = ((RexCall) conjunct).operands;
      tests =
          List.of(
              rex.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, sides),
              rex.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, sides));
    }
    List<Bound> bounds = new ArrayList<>();
    for (RexNode test : tests) {
      Comparison comparison = Comparison.of(test);
      if (comparison != null && Integer.bitCount(fields.inputsOf(test)) > 1) {
        try {
          bounds.add(
              new Bound(test, comparison, ScoreShape.of(comparison.value(), fields, inputs)));
        } catch (Refusal notMonotone) {
          return List.of();
        }
      }
    }
    return bounds;
  }
}
