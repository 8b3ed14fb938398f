package dev.stairjoin.spark.partition;

import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.ScoreShape;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.jspecify.annotations.Nullable;

/**
 * What a task must know to join its partition. All expressions are over the inputs' columns.
 *
 * @param columns by input
 * @param ranking the score, even of a query that does not sort, then any further sort keys
 * @param limit null if all results are wanted
 * @param threshold no result's score, as a double, is worse than this
 * @param nesting the inputs from the outermost loop over chunks to the innermost
 * @param memory the most bytes that the chunks may take
 */
record PartitionJoin(
    List<List<Attribute>> columns,
    List<JoinKey> keys,
    List<Expression> conditions,
    ScoreShape shape,
    List<SortOrder> ranking,
    @Nullable Integer limit,
    @Nullable Double threshold,
    List<Expression> outputs,
    List<Integer> nesting,
    long memory)
    implements Serializable {

  /** The bit set of the inputs that an expression reads. A constant is counted to the first. */
  int inputsOf(Expression expression) {
    return Math.max(1, Catalyst.inputsOf(expression, columns));
  }

  /** The columns of the inputs in a bit set. */
  List<Attribute> columns(int inputs) {
    return IntStream.range(0, columns.size())
        .filter(input -> (inputs >> input & 1) != 0)
        .mapToObj(columns::get)
        .flatMap(List::stream)
        .toList();
  }

  List<JoinKey> keysOf(int input) {
    return keys.stream()
        .filter(key -> key.left().input() == input || key.right().input() == input)
        .toList();
  }

  List<Attribute> allColumns() {
    return columns(~0);
  }
}
