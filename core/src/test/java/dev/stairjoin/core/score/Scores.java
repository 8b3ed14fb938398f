package dev.stairjoin.core.score;

import dev.stairjoin.core.score.Score.Call;
import dev.stairjoin.core.score.Score.Constant;
import dev.stairjoin.core.score.Score.Operator;
import dev.stairjoin.core.score.Score.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Writes, draws and evaluates scores in doubles. */
final class Scores {
  static final int INPUTS = 3;
  static final List<Range> CONSTANTS =
      Stream.of(2, 0.5, -1, 0, 3, -0.3, 1e9).map(Range::of).toList();

  private Scores() {}

  static Score term(int input) {
    return new Term(input, NumberType.DOUBLE);
  }

  static Score constant(int slot) {
    return new Constant(slot, NumberType.DOUBLE);
  }

  static Score call(Operator operator, Score... operands) {
    return new Call(operator, NumberType.DOUBLE, List.of(operands));
  }

  static Score random(Random random, List<Operator> operators, int depth) {
    Score constant = constant(random.nextInt(CONSTANTS.size()));
    if (depth == 0 || random.nextInt(5) == 0) {
      return random.nextInt(4) == 0 ? constant : term(random.nextInt(INPUTS));
    }
    Operator operator = operators.get(random.nextInt(operators.size()));
    Score first = random(random, operators, depth - 1);
    return switch (operator) {
      case NEGATE, CAST, LN, LOG10, EXP, ROUND -> call(operator, first);
      case POWER, COALESCE -> call(operator, first, constant);
      default -> call(operator, first, random(random, operators, depth - 1));
    };
  }

  static List<Range> randomRanges(Random random) {
    double[] ends = {-1e200, -40, -1, -1e-3, 0, 0, 1e-200, 0.1, 0.1, 1, 1, 7, 1e6, 1e200};
    List<Range> ranges = new ArrayList<>();
    for (int i = 0; i < INPUTS; i++) {
      double a = ends[random.nextInt(ends.length)];
      double b = ends[random.nextInt(ends.length)];
      ranges.add(new Range(Math.min(a, b), Math.max(a, b), random.nextInt(6) == 0));
    }
    return ranges;
  }

  /** Draws a value from each range, often one of its ends. */
  static Double[] point(Random random, List<Range> ranges) {
    Double[] point = new Double[ranges.size()];
    for (int i = 0; i < point.length; i++) {
      Range range = ranges.get(i);
      double inside = range.min() + random.nextDouble() * (range.max() - range.min());
      double[] choices = {range.min(), range.max(), Math.min(inside, range.max())};
      point[i] = choices[Math.min(random.nextInt(4), 2)];
    }
    return point;
  }

  static Double evaluate(Score score, Double[] terms) {
    if (score instanceof Term term) {
      return terms[term.input()];
    }
    if (score instanceof Constant constant) {
      return CONSTANTS.get(constant.slot()).min();
    }
    Call call = (Call) score;
    Double a = evaluate(call.operands().get(0), terms);
    Double b = evaluate(call.operands().get(call.operands().size() - 1), terms);
    if (a == null || b == null) {
      return switch (call.operator()) {
        case COALESCE, LEAST_KNOWN, GREATEST_KNOWN, RISING -> a == null ? b : a;
        default -> null;
      };
    }
    return switch (call.operator()) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case NEGATE -> -a;
      case LEAST, LEAST_KNOWN -> Math.min(a, b);
      case GREATEST, GREATEST_KNOWN -> Math.max(a, b);
      case COALESCE, CAST -> a;
      case POWER -> Math.pow(a, b);
      case LN -> Math.log(a);
      case LOG10 -> Math.log10(a);
      case EXP -> Math.exp(a);
      case ROUND -> Math.rint(a);
      case RISING -> Math.atan(a) + Math.atan(b);
    };
  }
}
