package dev.stairjoin.spark.partition;

import static dev.stairjoin.spark.interop.Scala.list;
import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.floor.Prefixes;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.JoinTree;
import dev.stairjoin.spark.query.RankedQuery;
import dev.stairjoin.spark.query.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * The join of one round's prefixes, done by the core's operator in each partition. A key with n
 * rows on each side then costs about n steps, where Spark's own joins make all n² pairs.
 */
public final class Partitioned {
  private final PartitionJoin join;
  private final List<LogicalPlan> inputs;
  private final Layout layout;

  private Partitioned(PartitionJoin join, List<LogicalPlan> inputs, Layout layout) {
    this.join = join;
    this.inputs = inputs;
    this.layout = layout;
  }

  /**
   * Plans the join, or returns null if it is one for Spark's own operators.
   *
   * @param inputs the plans of the prefixes, each with its term among its columns
   */
  public static @Nullable Partitioned of(
      RankedQuery query, Prefixes prefixes, List<LogicalPlan> inputs, int cores, long memory) {
    JoinTree tree = query.join();
    long[] bytes = new long[inputs.size()];
    Arrays.setAll(
        bytes,
        i -> prefixes.rows(i) * (inputs.get(i).schema().defaultSize() + Chunks.ROW_OVERHEAD));
    PartitionJoin join = describe(query, prefixes, inputs, bytes, memory);
    boolean needsPython =
        Stream.of(join.conditions(), join.outputs(), join.ranking())
            .flatMap(List::stream)
            .anyMatch(expression -> Catalyst.contains(expression, PythonUDF.class));
    // Keys are computed for rows that Spark might have dropped by then. A top-k can start over if
    // that raises an error, but a threshold's results may already be on their way.
    boolean keysMayFail =
        !query.isTopK()
            && !join.keys().stream().allMatch(key -> key.left().isSafe() && key.right().isSafe());
    if (needsPython
        || keysMayFail
        || !join.keys().stream().allMatch(JoinKey::isHashable)
        || tree.conditions().stream().anyMatch(condition -> JoinKey.isComposite(condition, tree))) {
      return null;
    }
    Layout layout = Layout.of(join.keys(), bytes, cores);
    return layout == null ? null : new Partitioned(join, inputs, layout);
  }

  private static PartitionJoin describe(
      RankedQuery query, Prefixes prefixes, List<LogicalPlan> inputs, long[] bytes, long memory) {
    JoinTree tree = query.join();
    List<SortOrder> ranking = new ArrayList<>();
    ranking.add(
        new SortOrder(
            prefixes.shape().formula(),
            query.descending() ? Descending$.MODULE$ : Ascending$.MODULE$,
            query.nullsFirst() ? NullsFirst$.MODULE$ : NullsLast$.MODULE$,
            seq(List.of())));
    query.order().stream().skip(1).forEach(key -> ranking.add((SortOrder) tree.expand(key)));
    Threshold threshold = query.threshold();
    return new PartitionJoin(
        inputs.stream().<List<Attribute>>map(input -> list(input.output())).toList(),
        JoinKey.of(tree),
        tree.conditions(),
        prefixes.shape(),
        ranking,
        query.isTopK() ? query.limit() : null,
        threshold == null ? null : Catalyst.toDouble(threshold.value()),
        list(tree.root().output()).stream().map(tree::expand).toList(),
        IntStream.range(0, bytes.length)
            .boxed()
            .sorted(Comparator.comparingLong(input -> -bytes[input]))
            .toList(),
        memory);
  }

  /** The results, with the join's output columns. Of a top-k, they are each partition's best. */
  public RDD<InternalRow> results(Function<LogicalPlan, JavaRDD<InternalRow>> scan) {
    List<JoinedRdd.Parent> parents = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      List<Attribute> columns = join.columns().get(input);
      List<Expression> keys = layout.split().get(input);
      JavaRDD<InternalRow> rows = scan.apply(inputs.get(input));
      if (keys == null) {
        rows = Shuffle.gather(rows, columns.size());
      } else if (!keys.isEmpty()) {
        Expression hash = Catalyst.bind(JoinKey.hash(keys), columns);
        rows = Shuffle.split(rows, columns.size(), hash, layout.partitions());
      }
      parents.add(new JoinedRdd.Parent(rows.rdd(), keys == null));
    }
    return new JoinedRdd(join, parents);
  }
}
