package dev.stairjoin.spark.query;

import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;

/**
 * A condition that compares a score with a constant.
 *
 * @param value of the score's own type
 * @param descending whether it is the greater scores that pass
 * @param strict whether the value itself fails
 */
public record Threshold(Expression score, Object value, boolean descending, boolean strict) {
  static @Nullable Threshold of(Expression condition) {
    boolean greater = condition instanceof GreaterThan || condition instanceof GreaterThanOrEqual;
    if (!greater && !(condition instanceof LessThan || condition instanceof LessThanOrEqual)) {
      return null;
    }
    BinaryComparison comparison = (BinaryComparison) condition;
    boolean mirrored = comparison.left() instanceof Literal;
    Expression score = mirrored ? comparison.right() : comparison.left();
    Expression bound = mirrored ? comparison.left() : comparison.right();
    boolean strict = condition instanceof GreaterThan || condition instanceof LessThan;
    return bound instanceof Literal literal && literal.value() != null && Operation.isNumber(score)
        ? new Threshold(score, literal.value(), greater != mirrored, strict)
        : null;
  }

  @Override
  public String toString() {
    return (descending ? ">" : "<") + (strict ? " " : "= ") + value;
  }
}
