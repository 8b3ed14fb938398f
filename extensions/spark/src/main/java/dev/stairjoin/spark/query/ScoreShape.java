package dev.stairjoin.spark.query;

import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Score;
import dev.stairjoin.spark.interop.Catalyst;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.jspecify.annotations.Nullable;

/**
 * A score, taken apart into one term for each input that it reads and known operations between
 * them. Whether those are monotone on the actual values is proved when the query runs.
 *
 * @param formula the query's own expression, with a column in place of each term
 * @param terms by input, over the columns of its source
 */
public record ScoreShape(
    Score score, List<Range> constants, Expression formula, Map<Integer, NamedExpression> terms)
    implements Serializable {

  /**
   * Returns the shapes to try, or refuses. The first has terms as near to stored columns as can be,
   * whose floors a scan can use. The second has the largest terms, which leave the least to prove:
   * {@code coalesce(x, 0)} is never NULL, and {@code x * x} never negative.
   */
  static List<ScoreShape> of(Expression score, JoinTree join) {
    Expression traced = score;
    for (JoinInput input : join.inputs()) {
      traced = input.trace(traced);
    }
    Refusal.unless(join.inputsOf(traced) != 0, "the score is a constant");
    Refusal.unless(
        !Catalyst.contains(traced, UserDefinedExpression.class), "the score calls a UDF");
    Refusal.unless(Operation.isNumber(traced), "the score is not a number");
    List<ScoreShape> shapes = new ArrayList<>();
    for (boolean deep : new boolean[] {true, false}) {
      try {
        ScoreShape shape = new Reader(join, deep).read(traced);
        if (shapes.isEmpty() || !shapes.get(0).score.equals(shape.score)) {
          shapes.add(shape);
        }
      } catch (Refusal refusal) {
        if (!deep && shapes.isEmpty()) {
          throw refusal;
        }
      }
    }
    return shapes;
  }

  public @Nullable NamedExpression term(int input) {
    return terms.get(input);
  }

  /** The columns that the formula reads, in the order of their inputs. */
  public List<Attribute> columns() {
    return terms.values().stream().map(NamedExpression::toAttribute).toList();
  }

  /** What a term computes, without its name. */
  public static Expression valueOf(NamedExpression term) {
    return term instanceof Attribute column ? column : ((Expression) term).children().head();
  }

  private static final class Reader {
    private final JoinTree join;
    private final boolean deep;
    private final Map<Integer, NamedExpression> terms = new TreeMap<>();
    private final List<Range> constants = new ArrayList<>();

    Reader(JoinTree join, boolean deep) {
      this.join = join;
      this.deep = deep;
    }

    ScoreShape read(Expression score) {
      Score shape = shape(score);
      return new ScoreShape(shape, constants, Catalyst.replace(score, this::columnOf), terms);
    }

    private @Nullable Expression columnOf(Expression part) {
      return terms.values().stream()
          .filter(term -> valueOf(term).semanticEquals(part))
          .map(NamedExpression::toAttribute)
          .findAny()
          .orElse(null);
    }

    private Score shape(Expression part) {
      if (part instanceof Literal literal && literal.value() != null) {
        constants.add(Range.of(Catalyst.toDouble(literal.value())));
        return new Score.Constant(constants.size() - 1, Operation.numberType(part.dataType()));
      }
      int read = join.inputsOf(part);
      Operation operation = Operation.of(part);
      if (Integer.bitCount(read) == 1 && !(deep && operation != null && isUnary(operation))) {
        return term(Integer.numberOfTrailingZeros(read), part);
      }
      if (operation == null) {
        throw new Refusal(part.prettyName() + " is not known to be monotone");
      }
      return new Score.Call(
          operation.operator(),
          operation.resultType(part.dataType()),
          operation.operands().stream().map(this::shape).toList());
    }

    private static boolean isUnary(Operation operation) {
      return operation.operands().stream().filter(o -> !(o instanceof Literal)).count() == 1;
    }

    private Score term(int input, Expression part) {
      NamedExpression term =
          terms.computeIfAbsent(
              input, i -> part instanceof Attribute column ? column : Catalyst.named(part, "term"));
      Refusal.unless(
          valueOf(term).semanticEquals(part),
          "the score reads one input in two places. Parentheses that group that input's parts"
              + " would make them one term");
      return new Score.Term(input, Operation.numberType(part.dataType()));
    }
  }
}
