package dev.stairjoin.core.score;

import dev.stairjoin.core.score.Score.Call;
import dev.stairjoin.core.score.Score.Constant;
import dev.stairjoin.core.score.Score.Operator;
import dev.stairjoin.core.score.Score.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sum or product of terms, restated as a sum of one weight per input, higher being better.
 *
 * <p>Weights can be added up along a join tree in any order, which the query's own expression
 * cannot. They round differently from it, so they serve only to discard results: {@link #floor} is
 * lowered by far more than the two can differ.
 */
public final class Weights {
  private static final double SLACK = 1e-11;

  /** With factors up to this size and a cut above {@link #TINY}, underflow cannot matter. */
  private static final double HUGE = 1e7;

  private static final double TINY = 1e-60;

  private final List<Range> terms;
  private final List<Range> constants;
  private final boolean logarithmic;
  private final double sign;
  private final double[] coefficients;
  private double offset;

  /** Bounds every intermediate value, and so, times the unit roundoff, every error. */
  private double magnitude;

  private Weights(List<Range> terms, List<Range> constants, boolean logarithmic, double sign) {
    this.terms = terms;
    this.constants = constants;
    this.logarithmic = logarithmic;
    this.sign = sign;
    this.coefficients = new double[terms.size()];
  }

  /** Returns the weights of a monotone score, or null if it is neither a sum nor a product. */
  public static @Nullable Weights of(
      Score score, List<Range> terms, List<Range> constants, boolean descending) {
    for (boolean logarithmic : new boolean[] {false, true}) {
      Weights weights = new Weights(terms, constants, logarithmic, descending ? 1 : -1);
      if (weights.add(score, 1) && weights.magnitude < 1e200) {
        return weights;
      }
    }
    return null;
  }

  /** The weight of a row whose term has this value. */
  public double weight(int input, double term) {
    return sign * coefficients[input] * scale(term);
  }

  /** No less than the weight of any row of the input whose score ranks last, as NULL may. */
  public double worst(int input) {
    return Math.min(weight(input, terms.get(input).min()), weight(input, terms.get(input).max()));
  }

  /** A total weight that every result scoring {@code cut} or better reaches. */
  public double floor(double cut) {
    if (!Double.isFinite(cut) || (logarithmic && cut < TINY)) {
      return Double.NEGATIVE_INFINITY;
    }
    return sign * (scale(cut) - offset) - SLACK * magnitude - Double.MIN_NORMAL;
  }

  private double scale(double value) {
    return logarithmic ? Math.log(Math.max(value, Double.MIN_NORMAL)) : value;
  }

  private boolean add(Score score, double factor) {
    if (score instanceof Term term) {
      coefficients[term.input()] += factor;
      return admit(terms.get(term.input()), factor);
    }
    if (score instanceof Constant constant) {
      offset += factor * scale(value(constant));
      return admit(constants.get(constant.slot()), factor);
    }
    Call call = (Call) score;
    if (call.type().step() > 0 || call.type().kind() == NumberType.Kind.FLOAT) {
      return false;
    }
    Score a = call.operands().get(0);
    Score b = call.operands().get(call.operands().size() - 1);
    if (logarithmic) {
      return call.operator() == Operator.CAST
          ? add(a, factor)
          : call.operator() == Operator.MULTIPLY && add(a, factor) && add(b, factor);
    }
    return switch (call.operator()) {
      case CAST -> add(a, factor);
      case NEGATE -> add(a, -factor);
      case ADD -> add(a, factor) && add(b, factor);
      case SUBTRACT -> add(a, factor) && add(b, -factor);
      case MULTIPLY ->
          a instanceof Constant c
              ? add(b, factor * value(c))
              : b instanceof Constant d && add(a, factor * value(d));
      case DIVIDE -> b instanceof Constant c && add(a, factor / value(c));
      default -> false;
    };
  }

  private boolean admit(Range range, double factor) {
    magnitude +=
        Math.abs(factor) * Math.max(Math.abs(scale(range.min())), Math.abs(scale(range.max())));
    if (logarithmic) {
      magnitude++;
      return range.min() >= 0 && range.max() <= HUGE;
    }
    return true;
  }

  private double value(Constant constant) {
    return constants.get(constant.slot()).min();
  }
}
