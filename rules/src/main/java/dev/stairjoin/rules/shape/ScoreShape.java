package dev.stairjoin.rules.shape;

import dev.stairjoin.core.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * A score, taken apart into one term for each input, constants, and known operations between them.
 * Whether those operations are monotone on the actual values is for the executor to prove.
 *
 * @param score the shape, whose terms are numbered by position in the branch's list of inputs
 * @param terms the term of each input that has one, by input of the join
 */
public record ScoreShape(Score score, Map<Integer, RexNode> terms, List<RexNode> constants) {
  /**
   * Finds the shape of an expression over some of a join's inputs.
   *
   * <p>Terms are looked for beneath linear operations, so that queries that differ only in their
   * weights share a sorted copy. If that finds two terms in one input, they may be two functions of
   * one column, so it then looks beneath everything it knows.
   *
   * @throws Refusal if it has none
   */
  public static ScoreShape of(RexNode expression, Fields fields, List<Integer> inputs) {
    if (Integer.bitCount(fields.inputsOf(expression)) == 1) {
      ScoreShape linear = new Reader(fields, inputs, Operation::isLinear).read(expression);
      return linear.terms.values().stream().allMatch(RexInputRef.class::isInstance)
          ? linear
          : new Reader(fields, inputs, operation -> false).read(expression);
    }
    try {
      return new Reader(fields, inputs, Operation::isLinear).read(expression);
    } catch (Refusal refusal) {
      return new Reader(fields, inputs, operation -> true).read(expression);
    }
  }

  private static final class Reader {
    private final Fields fields;
    private final List<Integer> inputs;
    private final Predicate<Operation> looksBeneath;
    private final Map<Integer, RexNode> terms = new TreeMap<>();
    private final List<RexNode> constants = new ArrayList<>();

    Reader(Fields fields, List<Integer> inputs, Predicate<Operation> looksBeneath) {
      this.fields = fields;
      this.inputs = inputs;
      this.looksBeneath = looksBeneath;
    }

    ScoreShape read(RexNode expression) {
      return new ScoreShape(shape(expression), terms, constants);
    }

    private Score shape(RexNode node) {
      RexNode expression = Casts.strip(node);
      int read = fields.inputsOf(expression);
      if (read == 0) {
        constants.add(expression);
        return new Score.Constant(constants.size() - 1, Operation.numberType(expression.getType()));
      }
      Operation operation = Operation.of(expression);
      if (Integer.bitCount(read) == 1 && (operation == null || !looksBeneath.test(operation))) {
        return term(Integer.numberOfTrailingZeros(read), expression);
      }
      if (operation == null) {
        String name = expression instanceof RexCall call ? call.getOperator().getName() : "it";
        throw new Refusal(name + " is not known to be monotone in " + fields.describe(expression));
      }
      return new Score.Call(
          operation.operator(),
          operation.resultType(expression.getType()),
          operation.operands().stream().map(this::shape).toList());
    }

    private Score term(int input, RexNode expression) {
      RexNode other = terms.putIfAbsent(input, expression);
      if (other != null && !other.equals(expression)) {
        throw new Refusal(
            "the score depends on one input through both %s and %s. Parentheses that group that input's parts would make them one term"
                .formatted(fields.describe(other), fields.describe(expression)));
      }
      return new Score.Term(inputs.indexOf(input), Operation.numberType(expression.getType()));
    }
  }
}
