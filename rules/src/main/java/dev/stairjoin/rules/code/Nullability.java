package dev.stairjoin.rules.code;

import dev.stairjoin.rules.logical.Folding;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/** Retypes an expression for the nullability that its variables really have. */
final class Nullability extends RexShuttle {
  /** Operators that yield NULL only from a NULL operand. */
  private static final Set<SqlKind> TOTAL = EnumSet.copyOf(SqlKind.BINARY_COMPARISON);

  static {
    TOTAL.addAll(
        Set.of(
            SqlKind.PLUS,
            SqlKind.MINUS,
            SqlKind.TIMES,
            SqlKind.DIVIDE,
            SqlKind.CHECKED_DIVIDE,
            SqlKind.MINUS_PREFIX,
            SqlKind.CHECKED_MINUS_PREFIX,
            SqlKind.CHECKED_PLUS,
            SqlKind.CHECKED_MINUS,
            SqlKind.CHECKED_TIMES,
            SqlKind.AND,
            SqlKind.OR,
            SqlKind.NOT,
            SqlKind.CASE,
            SqlKind.CAST));
  }

  private static final Set<String> TOTAL_FUNCTIONS = Set.of("ABS", "POWER", "EXP", "ROUND");

  private final RexBuilder rex;
  private final RelDataType variables;

  Nullability(RexBuilder rex, RelDataType variables) {
    this.rex = rex;
    this.variables = variables;
  }

  RexNode narrow(RexNode expression) {
    return expression.accept(this).accept(new Folding(rex, Map.of())).accept(this);
  }

  @Override
  public RexNode visitInputRef(RexInputRef ref) {
    return RexInputRef.of(ref.getIndex(), variables);
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    boolean total =
        (call.isA(TOTAL) || TOTAL_FUNCTIONS.contains(call.getOperator().getName()))
            && !(call.getOperator() instanceof SqlUserDefinedFunction)
            && call.operands.stream().allMatch(Nullability::isPlainValue);
    if (!total) {
      return call;
    }
    return call.clone(
        rex.getTypeFactory().createTypeWithNullability(call.getType(), false), call.operands);
  }

  private static boolean isPlainValue(RexNode operand) {
    RelDataType type = operand.getType();
    return !type.isNullable()
        && (SqlTypeUtil.isNumeric(type)
            || SqlTypeUtil.isBoolean(type)
            || SqlTypeUtil.inCharFamily(type));
  }
}
