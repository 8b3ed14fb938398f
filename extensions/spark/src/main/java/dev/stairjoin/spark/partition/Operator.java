package dev.stairjoin.spark.partition;

import static dev.stairjoin.spark.interop.Scala.seq;

import com.google.common.collect.AbstractIterator;
import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.RankedJoin;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.disk.Scratches;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.result.Rows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The core's ranked join, over chunks of Spark's rows, on the thread of one task. */
final class Operator {
  /** Chunks already bound the memory, so the core is given enough never to need its files. */
  private static final long CORE_MEMORY = 1L << 32;

  private final PartitionJoin join;
  private final TaskContext task;
  private final Conditions conditions;
  private final UnsafeProjection outputs;
  private final Scratches scratches = new Scratches();

  Operator(PartitionJoin join, TaskContext task) {
    this.join = join;
    this.task = task;
    conditions = new Conditions(join);
    outputs = UnsafeProjection.create(seq(join.outputs()), seq(join.allColumns()));
    task.addTaskCompletionListener((TaskCompletionListener) done -> scratches.close());
  }

  /** Makes empty chunks for an input. One that the score does not read gets a constant term. */
  Supplier<Chunk.Builder> builders(int input) {
    NamedExpression named = join.shape().term(input);
    Expression term = named == null ? new Literal(0.0, DataTypes.DoubleType) : named.toAttribute();
    List<Expression> columns = new ArrayList<>(List.of(term));
    join.keysOf(input).forEach(key -> columns.add(key.code(input)));
    UnsafeProjection code = UnsafeProjection.create(seq(columns), seq(join.columns().get(input)));
    return () -> new Chunk.Builder(code, term.dataType(), columns.size() - 1);
  }

  /** Returns the best results of one chunk of each input, or all if there is no limit. */
  Iterator<InternalRow> join(List<Chunk> chunks) {
    Rows numbers = Parallel.confined(() -> start(chunks));
    RowView view = new RowView(join, chunks, ~0);
    return new AbstractIterator<>() {
      @Override
      protected @Nullable InternalRow computeNext() {
        if (!Parallel.confined(numbers::advance)) {
          return endOfData();
        }
        InternalRow row = view.at(input -> (int) numbers.bits(input));
        conditions.confirm(row);
        return outputs.apply(row).copy();
      }
    };
  }

  private Rows start(List<Chunk> chunks) {
    Profile profile = new Profile(chunks.size());
    Execution execution =
        new Execution(CORE_MEMORY, 1, 1, Strategy.FILTER, new AtomicBoolean(), profile, scratches);
    Translation spec = new Translation(join, conditions, chunks, task);
    RankedJoin ranked =
        new RankedJoin(List.of(spec.branch()), spec.sortKeys(), Algorithm.WIDENING, execution);
    Integer limit = join.limit();
    return limit == null ? ranked.unordered() : ranked.ordered(0, limit);
  }
}
