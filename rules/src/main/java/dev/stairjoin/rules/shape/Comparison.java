package dev.stairjoin.rules.shape;

import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A predicate that compares a number with a constant, turned so that the constant is last. */
public record Comparison(RexNode value, SqlKind kind, RexNode constant) {
  public static @Nullable Comparison of(RexNode predicate) {
    if (!(predicate instanceof RexCall call) || !call.isA(SqlKind.ORDER_COMPARISON)) {
      return null;
    }
    RexNode a = call.operands.get(0);
    RexNode b = call.operands.get(1);
    if (!Operation.isNumber(a.getType())
        || !Operation.isNumber(b.getType())
        || RexUtil.isConstant(a) == RexUtil.isConstant(b)) {
      return null;
    }
    return RexUtil.isConstant(b)
        ? new Comparison(a, call.getKind(), b)
        : new Comparison(b, call.getKind().reverse(), a);
  }

  /** Whether high values pass. */
  public boolean isLowerBound() {
    return kind == SqlKind.GREATER_THAN || kind == SqlKind.GREATER_THAN_OR_EQUAL;
  }

  /** Whether a value that equals the constant, once both are doubles, is sure to fail. */
  public boolean isStrictAsDouble() {
    return (kind == SqlKind.GREATER_THAN || kind == SqlKind.LESS_THAN)
        && Casts.isDouble(value.getType());
  }

  /**
   * Whether it is a threshold on a score that is ranked in the given direction. Comparing the two
   * as doubles must pass whatever it passes, which fails if it rounds one side to REAL.
   */
  public boolean bounds(RexNode score, boolean descending) {
    boolean exact =
        SqlTypeUtil.isExactNumeric(value.getType())
            && SqlTypeUtil.isExactNumeric(constant.getType());
    return isLowerBound() == descending
        && (exact
            || Casts.isDouble(value.getType())
            || Casts.isDouble(constant.getType())
            || value.getType().getSqlTypeName() == constant.getType().getSqlTypeName())
        && Casts.stripToDouble(value).equals(Casts.stripToDouble(score));
  }
}
