package dev.stairjoin.spark.interop;

import static dev.stairjoin.spark.interop.Scala.list;
import static dev.stairjoin.spark.interop.Scala.seq;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.Ordering;

/** Builds, takes apart and evaluates Catalyst's expressions. */
public final class Catalyst {
  private Catalyst() {}

  public static NamedExpression named(Expression expression, String name) {
    return new Alias(
        expression,
        name,
        NamedExpression.newExprId(),
        seq(List.of()),
        Option.empty(),
        seq(List.of()));
  }

  public static Expression cast(Expression number, DataType type) {
    return new Cast(number, type, Option.empty());
  }

  public static List<Expression> conjuncts(Expression condition) {
    if (!(condition instanceof And and)) {
      return List.of(condition);
    }
    List<Expression> all = new ArrayList<>(conjuncts(and.left()));
    all.addAll(conjuncts(and.right()));
    return all;
  }

  /** The conjunction of one condition or more, tested from the left. */
  public static Expression allOf(List<Expression> conditions) {
    return conditions.stream().reduce(And::new).orElseThrow();
  }

  /** Replaces the outermost subexpressions for which the function has a replacement. */
  public static Expression replace(
      Expression expression, Function<Expression, @Nullable Expression> replacements) {
    Expression replacement = replacements.apply(expression);
    return replacement != null
        ? replacement
        : expression.mapChildren(child -> replace(child, replacements));
  }

  public static boolean contains(Expression expression, Class<?> kind) {
    return expression.exists(kind::isInstance);
  }

  /** Returns the expression in the form that can be evaluated on rows of these columns. */
  public static Expression bind(Expression expression, List<Attribute> columns) {
    return BindReferences.bindReference(
        expression, package$.MODULE$.AttributeSeq(seq(columns)), false);
  }

  /** The bit set of the inputs, given by their columns, that an expression reads. */
  public static int inputsOf(Expression expression, List<List<Attribute>> inputs) {
    int read = 0;
    for (int input = 0; input < inputs.size(); input++) {
      if (inputs.get(input).stream().anyMatch(expression.references()::contains)) {
        read |= 1 << input;
      }
    }
    return read;
  }

  public static List<Expression> children(Expression expression) {
    return list(expression.children());
  }

  /** The order in which Spark sorts and compares a type's values, NaN and both zeros included. */
  public static Ordering<Object> ordering(DataType type) {
    return TypeUtils.getInterpretedOrdering(type);
  }

  /** A double that never falls as the value rises, or 0 if the value is not held as a number. */
  public static double toDouble(Object value) {
    if (value instanceof Decimal decimal) {
      return decimal.toDouble();
    }
    return value instanceof Number number ? number.doubleValue() : 0;
  }
}
