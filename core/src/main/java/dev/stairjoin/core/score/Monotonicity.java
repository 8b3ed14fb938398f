package dev.stairjoin.core.score;

import dev.stairjoin.core.score.Score.Call;
import dev.stairjoin.core.score.Score.Constant;
import dev.stairjoin.core.score.Score.Operator;
import dev.stairjoin.core.score.Score.Term;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * Proves that a score moves one way only with each of its terms.
 *
 * <p>The proof is interval arithmetic over the ranges of the terms and constants. It holds for
 * every combination of values in those ranges, not only for rows that join, because a bound is the
 * score of rows that need not join. It also shows that no such combination overflows, fails or
 * yields NaN, and that a NULL term makes the score NULL. Rounding never reverses an order, so the
 * proof carries over from the reals to every numeric type.
 */
public final class Monotonicity {
  private final List<Range> terms;
  private final List<Range> constants;

  private Monotonicity(List<Range> terms, List<Range> constants) {
    this.terms = terms;
    this.constants = constants;
  }

  /** The outcome of an analysis. */
  public sealed interface Finding {}

  /** The score is monotone. It falls with the inputs in the bit set, and rises with the rest. */
  public record Proof(int falling) implements Finding {
    public boolean risesWith(int input) {
      return (falling >> input & 1) == 0;
    }
  }

  /** The score may not be monotone. The reason completes "the score ...". */
  public record Doubt(String reason) implements Finding {}

  /** Analyses a score, given the ranges of its terms by input and of its constants by slot. */
  public static Finding analyze(Score score, List<Range> terms, List<Range> constants) {
    if (score instanceof Term) {
      // Nothing is computed, and rows are ranked in the order of results, NaN included.
      return new Proof(0);
    }
    try {
      Shape shape = new Monotonicity(terms, constants).shape(score);
      require((shape.rising & shape.falling) == 0, "both rises and falls with one input");
      return new Proof(shape.falling);
    } catch (Unproved e) {
      return new Doubt(e.reason);
    }
  }

  /** A subexpression's range, and the bit sets of inputs with which it may rise and fall. */
  private record Shape(Range range, int rising, int falling) {
    boolean isConstant() {
      return (rising | falling) == 0;
    }

    Shape mirror() {
      return new Shape(range, /* rising= */ falling, /* falling= */ rising);
    }

    /** The trends of this operand once multiplied or divided by {@code other}. */
    Shape scaledBy(Shape other) {
      require(
          isConstant() || other.range.min() >= 0 || other.range.max() <= 0,
          "has a factor that takes both signs");
      return other.range.min() >= 0 ? this : mirror();
    }
  }

  private Shape shape(Score score) {
    NumberType type = score.type();
    if (score instanceof Term term) {
      return new Shape(leaf(terms.get(term.input()), type), 1 << term.input(), 0);
    }
    if (score instanceof Constant constant) {
      return new Shape(leaf(constants.get(constant.slot()), type), 0, 0);
    }
    Call call = (Call) score;
    Shape shape = apply(call.operator(), call.operands().stream().map(this::shape).toList());
    Range range = shape.range;
    if (type.kind() != NumberType.Kind.DOUBLE) {
      range = range.widen(type.step());
    }
    require(call.operator() == Operator.RISING || range.magnitude() < type.limit(), "may overflow");
    return new Shape(range, shape.rising, shape.falling);
  }

  private static Range leaf(Range range, NumberType type) {
    require(Double.isFinite(range.magnitude()), "reads a value that is NaN or infinite");
    return type.isDistinctAsDouble(range.magnitude()) ? range : range.widen(0);
  }

  private static Shape apply(Operator operator, List<Shape> operands) {
    Shape a = operands.get(0);
    Shape b = operands.get(operands.size() - 1);
    return switch (operator) {
      case ADD -> combine(a, b, Double::sum);
      case SUBTRACT -> combine(a, b.mirror(), (x, y) -> x - y);
      case MULTIPLY -> combine(a.scaledBy(b), b.scaledBy(a), (x, y) -> x * y);
      case DIVIDE -> {
        require(b.range.min() > 0 || b.range.max() < 0, "may divide by zero");
        yield combine(a.scaledBy(b), b.scaledBy(a).mirror(), (x, y) -> x / y);
      }
      case NEGATE -> map(a.mirror(), x -> -x);
      case LEAST -> fold(operands, Math::min);
      case GREATEST -> fold(operands, Math::max);
      case LEAST_KNOWN -> fold(known(operands), Math::min);
      case GREATEST_KNOWN -> fold(known(operands), Math::max);
      case COALESCE -> known(List.of(a)).get(0);
      case CAST -> a;
      case POWER -> power(a, b.range);
      case LN, LOG10 -> {
        require(a.range.min() > 0, "may take the logarithm of zero or less");
        yield map(a, operator == Operator.LN ? Math::log : Math::log10);
      }
      case EXP -> map(a, Math::exp);
      case ROUND -> round(a, operands.size() == 1 ? Range.of(0) : b.range);
      case RISING -> {
        Shape all = fold(known(operands), Math::max);
        Range any = new Range(-Double.MAX_VALUE, Double.MAX_VALUE, false);
        yield new Shape(any, all.rising, all.falling);
      }
    };
  }

  private static Shape power(Shape base, Range exponent) {
    double power = exponent.min();
    require(
        base.range.min() > 0 || (base.range.min() == 0 && power >= 0),
        "may take a root or power of a negative number");
    require(!exponent.nullable(), "is NULL");
    return map(power >= 0 ? base : base.mirror(), x -> Math.pow(x, power));
  }

  private static Shape round(Shape value, Range decimals) {
    require(!decimals.nullable(), "is NULL");
    return new Shape(value.range.widen(Math.pow(10, -decimals.min())), value.rising, value.falling);
  }

  /** A NULL that an operation skips counts as neither the best value nor the worst. */
  private static List<Shape> known(List<Shape> operands) {
    for (Shape operand : operands) {
      require(!operand.range.nullable(), "has a value for rows whose term is NULL");
    }
    return operands;
  }

  private static Shape fold(List<Shape> operands, DoubleBinaryOperator operation) {
    return operands.stream().reduce((a, b) -> combine(a, b, operation)).orElseThrow();
  }

  private static Shape map(Shape operand, DoubleUnaryOperator operation) {
    return combine(operand, operand, (x, unused) -> operation.applyAsDouble(x));
  }

  /** Applies an operation whose extremes lie at the corners of its operands' ranges. */
  private static Shape combine(Shape a, Shape b, DoubleBinaryOperator operation) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (double x : new double[] {a.range.min(), a.range.max()}) {
      for (double y : new double[] {b.range.min(), b.range.max()}) {
        min = Math.min(min, operation.applyAsDouble(x, y));
        max = Math.max(max, operation.applyAsDouble(x, y));
      }
    }
    Range range = new Range(min, max, a.range.nullable() || b.range.nullable());
    return new Shape(range, a.rising | b.rising, a.falling | b.falling);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Unproved(otherwise);
    }
  }

  /** Unwinds the analysis from the first step that cannot be proved. */
  private static final class Unproved extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    Unproved(String reason) {
      super(reason, null, false, false);
      this.reason = reason;
    }
  }
}
