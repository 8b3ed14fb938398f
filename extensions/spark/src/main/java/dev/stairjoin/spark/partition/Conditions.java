package dev.stairjoin.spark.partition;

import static dev.stairjoin.spark.interop.Scala.seq;

import com.google.common.base.Verify;
import dev.stairjoin.spark.interop.Catalyst;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A join's conditions, compiled so that each is tested as soon as its inputs are chosen.
 *
 * <p>That is not the query's order, in which one condition may guard another from an error. So a
 * test that fails counts as passed for the time being, and the error is raised only if the rows go
 * on to make a result.
 */
final class Conditions {
  private final Map<Integer, Function<InternalRow, @Nullable Object>> tests = new LinkedHashMap<>();
  private final PartitionJoin join;

  /** All the conditions in the query's order. Null until one has failed. */
  private @Nullable Expression inOrder;

  Conditions(PartitionJoin join) {
    this.join = join;
    Map<Integer, List<Expression>> groups = new LinkedHashMap<>();
    for (Expression condition : join.conditions()) {
      groups.computeIfAbsent(join.inputsOf(condition), k -> new ArrayList<>()).add(condition);
    }
    groups.forEach(
        (inputs, group) -> {
          BasePredicate test = Predicate.create(Catalyst.allOf(group), seq(join.columns(inputs)));
          tests.put(inputs, row -> passes(test, row));
        });
  }

  /** A test for each bit set of inputs that some conditions read. */
  Map<Integer, Function<InternalRow, @Nullable Object>> tests() {
    return tests;
  }

  private boolean passes(BasePredicate test, InternalRow row) {
    try {
      return test.eval(row);
    } catch (Exception e) {
      if (inOrder == null) {
        inOrder = Catalyst.bind(Catalyst.allOf(join.conditions()), join.allColumns());
      }
      return true;
    }
  }

  /** Raises any error that was put off for a result, which has the columns of all inputs. */
  void confirm(InternalRow result) {
    Verify.verify(
        inOrder == null || Boolean.TRUE.equals(inOrder.eval(result)),
        "A join condition failed once, and was false when tried again");
  }
}
