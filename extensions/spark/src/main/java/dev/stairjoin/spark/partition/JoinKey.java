package dev.stairjoin.spark.partition;

import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.query.JoinTree;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.util.UnsafeRowUtils;
import org.apache.spark.sql.types.AtomicType;

/**
 * An equality between expressions of two inputs. Only their hashes route and index rows. The
 * equality itself stays among the conditions, so Spark decides what is equal.
 */
record JoinKey(Side left, Side right, boolean nullsMatch) implements Serializable {
  /** An expression of one input. */
  record Side(int input, Expression value) implements Serializable {
    boolean isSameAs(Side other) {
      return value.semanticEquals(other.value);
    }

    /** Whether it can be computed for any row without an error. */
    boolean isSafe() {
      return value instanceof Attribute
          || (value instanceof Cast cast
              && cast.child() instanceof Attribute column
              && Cast.canUpCast(column.dataType(), cast.dataType()));
    }
  }

  static List<JoinKey> of(JoinTree join) {
    List<JoinKey> keys = new ArrayList<>();
    for (Expression condition : join.conditions()) {
      if (condition instanceof EqualTo || condition instanceof EqualNullSafe) {
        BinaryComparison equality = (BinaryComparison) condition;
        int left = join.inputsOf(equality.left());
        int right = join.inputsOf(equality.right());
        if (left != right && Integer.bitCount(left) == 1 && Integer.bitCount(right) == 1) {
          keys.add(
              new JoinKey(
                  new Side(Integer.numberOfTrailingZeros(left), equality.left()),
                  new Side(Integer.numberOfTrailingZeros(right), equality.right()),
                  condition instanceof EqualNullSafe));
        }
      }
    }
    return keys;
  }

  /** Whether a condition is an equality that Spark could hash on and that is no key here. */
  static boolean isComposite(Expression condition, JoinTree join) {
    if (!(condition instanceof EqualTo || condition instanceof EqualNullSafe)) {
      return false;
    }
    int left = join.inputsOf(((BinaryComparison) condition).left());
    int right = join.inputsOf(((BinaryComparison) condition).right());
    return left != 0 && right != 0 && (left & right) == 0 && Integer.bitCount(left | right) > 2;
  }

  /** Whether equal values have equal hashes, which under a collation they need not. */
  boolean isHashable() {
    return left.value.dataType() instanceof AtomicType type
        && type.equals(right.value.dataType())
        && UnsafeRowUtils.isBinaryStable(type);
  }

  /** The hash of one input's side, or NULL for a row that can have no match. */
  Expression code(int input) {
    Expression value = (left.input == input ? left : right).value;
    Expression hash = hash(List.of(value));
    return nullsMatch ? hash : new If(new IsNull(value), new Literal(null, hash.dataType()), hash);
  }

  /** Spark's hash, which is alike for both zeros and for all NaNs, and is never NULL. */
  static Expression hash(List<Expression> values) {
    return new XxHash64(seq(values));
  }
}
