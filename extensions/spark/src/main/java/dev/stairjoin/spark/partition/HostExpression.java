package dev.stairjoin.spark.partition;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.spark.interop.Catalyst;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/**
 * Lets the core call Spark's own code on a tuple. Its evaluators are for the task's thread alone,
 * as that code is.
 *
 * @param ordering how the values compare, if they are those of a sort key
 */
record HostExpression(
    int inputs, int column, Body body, @Nullable Ordering<Object> ordering, TaskContext task)
    implements Expression {

  /** Computes Spark's value for a tuple of rows of these tables. */
  interface Body {
    @Nullable Object of(Table[] tables, int[] tuple);
  }

  @Override
  public ColumnType type() {
    return ColumnType.OBJECT;
  }

  @Override
  public Object identity() {
    return body;
  }

  @Override
  public Evaluator bind(Table[] tables) {
    return new Evaluator() {
      @Override
      public @Nullable Object value(int[] tuple) {
        Object value = evaluate(tuple);
        return value == null || ordering == null
            ? value
            : new Ordered(InternalRow.copyValue(value), ordering);
      }

      @Override
      public long key(int[] tuple) {
        Object value = evaluate(tuple);
        return value == null ? NULL : SortKeys.of(Catalyst.toDouble(value));
      }

      private @Nullable Object evaluate(int[] tuple) {
        task.killTaskIfInterrupted();
        return body.of(tables, tuple);
      }
    };
  }

  private record Ordered(Object value, Ordering<Object> ordering) implements Comparable<Ordered> {
    @Override
    public int compareTo(Ordered other) {
      return ordering.compare(value, other.value);
    }
  }
}
