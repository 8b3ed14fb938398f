package dev.stairjoin.rules.naive;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlDatetimeSubtractionOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Corrects arithmetic that Calcite gets silently wrong: integer overflow, which becomes an error,
 * NaN in casts and extremes, and the difference of a DATE and a TIMESTAMP. Its own {@code
 * ConvertToChecked} also casts every DECIMAL call, and drops the checks beneath those.
 */
public final class ArithmeticFixes extends RexShuttle {
  private static final int LONG_DIGITS = 19;

  private final RexBuilder rex;

  private ArithmeticFixes(RexBuilder rex) {
    this.rex = rex;
  }

  public static RelNode apply(RelNode rel) {
    RexShuttle checked = new ArithmeticFixes(rel.getCluster().getRexBuilder());
    return rel.accept(
        new RelHomogeneousShuttle() {
          @Override
          public RelNode visit(RelNode node) {
            RelNode visited = super.visit(node).accept(checked);
            return visited instanceof Aggregate aggregate ? withSafeCalls(aggregate) : visited;
          }
        });
  }

  private static RelNode withSafeCalls(Aggregate aggregate) {
    List<RelDataType> types = RelOptUtil.getFieldTypeList(aggregate.getInput().getRowType());
    List<AggregateCall> calls =
        aggregate.getAggCallList().stream().map(call -> withSafeFunction(call, types)).toList();
    return aggregate.copy(
        aggregate.getTraitSet(),
        aggregate.getInput(),
        aggregate.getGroupSet(),
        aggregate.getGroupSets(),
        calls);
  }

  private static AggregateCall withSafeFunction(AggregateCall call, List<RelDataType> types) {
    if (call.getArgList().size() != 1) {
      return call;
    }
    return AggregateCall.create(
        call.getParserPosition(),
        SafeAggregates.replace(
            call.getAggregation(), types.get(call.getArgList().get(0)), call.type),
        call.isDistinct(),
        call.isApproximate(),
        call.ignoreNulls(),
        call.rexList,
        call.getArgList(),
        call.filterArg,
        call.distinctKeys,
        call.collation,
        call.type,
        call.name);
  }

  @Override
  public RexNode visitOver(RexOver original) {
    return WindowFixes.apply((RexOver) super.visitOver(original), rex);
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery original) {
    RexSubQuery subQuery = (RexSubQuery) super.visitSubQuery(original);
    return subQuery.clone(apply(subQuery.rel));
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (call.getOperator() instanceof SqlDatetimeSubtractionOperator) {
      return inOneUnit(call);
    }
    if (call.getOperator().equals(SqlStdOperatorTable.ABS)
        && SqlTypeUtil.isIntType(call.getType())) {
      // Negation overflows for just the value for which ABS would.
      return call.clone(
          call.getType(),
          List.of(rex.makeCall(SqlStdOperatorTable.CHECKED_UNARY_MINUS, call.operands)));
    }
    if (call.getOperator().equals(SqlStdOperatorTable.ROUND)
        && call.operands.size() == 2
        && SqlTypeUtil.isIntType(call.getType())) {
      return roundedAsDecimal(call);
    }
    if (isNarrowCastOfFloat(call)) {
      // Only the cast to BIGINT refuses NaN. The others make it 0.
      RexNode wide = widened(call, rex.getTypeFactory().createSqlType(SqlTypeName.BIGINT));
      return rex.makeAbstractCast(call.getType(), wide, false);
    }
    SqlOperator checked =
        switch (call.getKind()) {
          case PLUS -> SqlStdOperatorTable.CHECKED_PLUS;
          case MINUS -> SqlStdOperatorTable.CHECKED_MINUS;
          case TIMES -> SqlStdOperatorTable.CHECKED_MULTIPLY;
          case DIVIDE -> SqlStdOperatorTable.CHECKED_DIVIDE;
          case MINUS_PREFIX -> SqlStdOperatorTable.CHECKED_UNARY_MINUS;
          default -> null;
        };
    return checked != null
            && call.operands.stream().allMatch(o -> SqlTypeUtil.isIntType(o.getType()))
        ? rex.makeCall(call.getParserPosition(), call.getType(), checked, call.operands)
        : call;
  }

  private static boolean isNarrowCastOfFloat(RexCall call) {
    return call.isA(SqlKind.CAST)
        && SqlTypeUtil.isIntType(call.getType())
        && call.getType().getSqlTypeName() != SqlTypeName.BIGINT
        && SqlTypeUtil.isApproximateNumeric(call.operands.get(0).getType());
  }

  /** Rounding an integer to tens would wrap round, but the cast back from a DECIMAL is checked. */
  private RexNode roundedAsDecimal(RexCall round) {
    RexNode wide =
        widened(round, rex.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, LONG_DIGITS + 1, 0));
    RexNode rounded = round.clone(wide.getType(), List.of(wide, round.operands.get(1)));
    return rex.makeAbstractCast(round.getType(), rounded, false);
  }

  /** A call's first operand in another type. */
  private RexNode widened(RexCall call, RelDataType type) {
    return rex.makeAbstractCast(
        rex.getTypeFactory().createTypeWithNullability(type, call.getType().isNullable()),
        call.operands.get(0),
        false);
  }

  /** Calcite would subtract a DATE's days from a TIMESTAMP's milliseconds as they stand. */
  private RexNode inOneUnit(RexCall difference) {
    RexNode a = difference.operands.get(0);
    RexNode b = difference.operands.get(1);
    List<RexNode> operands = new ArrayList<>(difference.operands);
    operands.set(0, likeTimestamp(a, b));
    operands.set(1, likeTimestamp(b, a));
    return difference.clone(difference.getType(), operands);
  }

  private RexNode likeTimestamp(RexNode value, RexNode other) {
    return SqlTypeUtil.isDate(value.getType()) && SqlTypeUtil.isTimestamp(other.getType())
        ? rex.ensureType(other.getType(), value, true)
        : value;
  }
}
