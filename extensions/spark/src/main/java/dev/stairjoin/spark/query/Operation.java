package dev.stairjoin.spark.query;

import dev.stairjoin.core.score.NumberType;
import dev.stairjoin.core.score.Score.Operator;
import dev.stairjoin.spark.interop.Catalyst;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** One of Spark's numeric expressions, as an operation that the core's analysis knows. */
public record Operation(Operator operator, List<Expression> operands) {
  private static final Map<Class<?>, Operator> OPERATORS =
      Map.ofEntries(
          Map.entry(Add.class, Operator.ADD),
          Map.entry(Subtract.class, Operator.SUBTRACT),
          Map.entry(Multiply.class, Operator.MULTIPLY),
          Map.entry(Divide.class, Operator.DIVIDE),
          Map.entry(UnaryMinus.class, Operator.NEGATE),
          Map.entry(Least.class, Operator.LEAST_KNOWN),
          Map.entry(Greatest.class, Operator.GREATEST_KNOWN),
          Map.entry(Coalesce.class, Operator.COALESCE),
          Map.entry(Cast.class, Operator.CAST),
          Map.entry(Pow.class, Operator.POWER),
          Map.entry(Sqrt.class, Operator.POWER),
          Map.entry(Log.class, Operator.LN),
          Map.entry(Log10.class, Operator.LOG10),
          Map.entry(Exp.class, Operator.EXP),
          Map.entry(Round.class, Operator.ROUND),
          Map.entry(BRound.class, Operator.ROUND),
          Map.entry(Floor.class, Operator.ROUND),
          Map.entry(Ceil.class, Operator.ROUND));

  static @Nullable Operation of(Expression expression) {
    Operator operator = OPERATORS.get(expression.getClass());
    List<Expression> operands = Catalyst.children(expression);
    if (operator == null
        || !isNumber(expression)
        || !operands.stream().allMatch(Operation::isNumber)) {
      return null;
    }
    if (expression instanceof Sqrt) {
      return new Operation(
          operator, List.of(operands.get(0), new Literal(0.5, DataTypes.DoubleType)));
    }
    boolean restAreLiterals = operands.stream().skip(1).allMatch(Literal.class::isInstance);
    return switch (operator) {
      case POWER, ROUND, COALESCE -> restAreLiterals ? new Operation(operator, operands) : null;
      default -> new Operation(operator, operands);
    };
  }

  static boolean isNumber(Expression expression) {
    return expression.dataType() instanceof NumericType;
  }

  /** The type of the result, with its rounding if the true value may have more decimals. */
  NumberType resultType(DataType type) {
    double needed = 0;
    for (Expression operand : operands) {
      double own = decimals(operand.dataType());
      needed = operator == Operator.MULTIPLY ? needed + own : Math.max(needed, own);
    }
    double kept = decimals(type);
    return Double.isFinite(kept) && (operator == Operator.DIVIDE || needed > kept)
        ? numberType(type).roundedTo((int) kept)
        : numberType(type);
  }

  private static double decimals(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.scale();
    }
    return type instanceof IntegralType ? 0 : Double.POSITIVE_INFINITY;
  }

  public static NumberType numberType(DataType type) {
    if (type instanceof DecimalType decimal) {
      return NumberType.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof IntegralType) {
      return NumberType.integer(Byte.SIZE * type.defaultSize());
    }
    return type instanceof FloatType ? NumberType.FLOAT : NumberType.DOUBLE;
  }

  /** Whether different values of a type, of any size, always convert to different doubles. */
  public static boolean isDistinctAsDouble(DataType type) {
    NumberType number = numberType(type);
    return type instanceof NumericType && number.isDistinctAsDouble(number.limit());
  }
}
