package dev.stairjoin.rules.shape;

import dev.stairjoin.core.score.NumberType;
import dev.stairjoin.core.score.Score.Operator;
import dev.stairjoin.rules.Monotone;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** A numeric expression, recognised as one of the operations whose effect on order is known. */
record Operation(Operator operator, List<RexNode> operands) {
  static @Nullable Operation of(RexNode expression) {
    if (!(expression instanceof RexCall call) || !isNumber(call.getType())) {
      return null;
    }
    Operation operation =
        switch (call.getKind()) {
          case CASE -> CaseShapes.recognize(call);
          case PLUS, CHECKED_PLUS -> of(Operator.ADD, call);
          case MINUS, CHECKED_MINUS -> of(Operator.SUBTRACT, call);
          case TIMES, CHECKED_TIMES -> of(Operator.MULTIPLY, call);
          case DIVIDE, CHECKED_DIVIDE -> of(Operator.DIVIDE, call);
          case MINUS_PREFIX, CHECKED_MINUS_PREFIX -> of(Operator.NEGATE, call);
          case CAST, PLUS_PREFIX -> of(Operator.CAST, call);
          case COALESCE -> new Operation(Operator.COALESCE, call.operands.subList(0, 1));
          default -> function(call);
        };
    return operation != null && operation.operands.stream().allMatch(o -> isNumber(o.getType()))
        ? operation
        : null;
  }

  private static Operation of(Operator operator, RexCall call) {
    return new Operation(operator, call.operands);
  }

  private static @Nullable Operation function(RexCall call) {
    if (call.getOperator() instanceof SqlUserDefinedFunction user) {
      return user.getFunction() instanceof ScalarFunctionImpl function
              && function.method.isAnnotationPresent(Monotone.class)
          ? of(Operator.RISING, call)
          : null;
    }
    if (!call.operands.stream().skip(1).allMatch(RexUtil::isConstant)) {
      return null;
    }
    return switch (call.getOperator().getName()) {
      case "POWER", "POW" -> Casts.isDouble(call.getType()) ? of(Operator.POWER, call) : null;
      case "LN" -> of(Operator.LN, call);
      case "LOG10" -> of(Operator.LOG10, call);
      case "EXP" -> of(Operator.EXP, call);
      case "ROUND", "TRUNCATE", "FLOOR", "CEIL" -> of(Operator.ROUND, call);
      default -> null;
    };
  }

  /** Whether it is linear in one operand, so that it is monotone whatever that operand's sign. */
  boolean isLinear() {
    long variables = operands.stream().filter(operand -> !RexUtil.isConstant(operand)).count();
    return switch (operator) {
      case CAST, NEGATE, ADD, SUBTRACT, MULTIPLY -> variables == 1;
      case DIVIDE -> RexUtil.isConstant(operands.get(1));
      default -> false;
    };
  }

  /** The type of the result, with its rounding if it has fewer decimals than the true value. */
  NumberType resultType(RelDataType type) {
    if (!SqlTypeUtil.isExactNumeric(type)) {
      return numberType(type);
    }
    int decimals = 0;
    for (RexNode operand : operands) {
      RelDataType from = operand.getType();
      int scale = SqlTypeUtil.isExactNumeric(from) ? from.getScale() : Short.MAX_VALUE;
      decimals = operator == Operator.MULTIPLY ? decimals + scale : Math.max(decimals, scale);
    }
    return operator == Operator.DIVIDE || decimals > type.getScale()
        ? numberType(type).roundedTo(type.getScale())
        : numberType(type);
  }

  static NumberType numberType(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case TINYINT -> NumberType.integer(8);
      case SMALLINT -> NumberType.integer(16);
      case INTEGER, DATE, TIME -> NumberType.integer(32);
      case BIGINT, TIMESTAMP -> NumberType.integer(64);
      case DECIMAL -> NumberType.decimal(type.getPrecision(), type.getScale());
      case REAL -> NumberType.FLOAT;
      default -> NumberType.DOUBLE;
    };
  }

  static boolean isNumber(RelDataType type) {
    return SqlTypeUtil.isNumeric(type)
        && !SqlTypeName.UNSIGNED_TYPES.contains(type.getSqlTypeName());
  }
}
