package dev.stairjoin.spark.partition;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Joins one partition in bounded memory. Usually each input is one chunk. A key too hot for that
 * makes several, and every combination of chunks is joined, by reading the shuffle again.
 */
final class Chunks {
  /** The heap for a row besides its bytes: its place, and the core's columns and index. */
  static final int ROW_OVERHEAD = 128;

  private final List<Integer> nesting;
  private final List<Iterable<InternalRow>> inputs;
  private final Reservation memory;
  private final Operator operator;
  private final List<Supplier<Chunk.Builder>> builders;

  /** By input: the chunk being joined, and the same again if it is all of that input. */
  private final @Nullable Chunk[] held;

  private final @Nullable Chunk[] whole;

  Chunks(PartitionJoin join, List<Iterable<InternalRow>> inputs, TaskContext task) {
    this.nesting = join.nesting();
    this.inputs = inputs;
    held = new Chunk[inputs.size()];
    whole = new Chunk[inputs.size()];
    memory = new Reservation(task, join.memory());
    operator = new Operator(join, task);
    builders = IntStream.range(0, inputs.size()).mapToObj(operator::builders).toList();
  }

  Iterator<InternalRow> results() {
    return from(0);
  }

  private Iterator<InternalRow> from(int level) {
    if (level == nesting.size()) {
      return operator.join(List.of(held));
    }
    int input = nesting.get(level);
    Iterator<Chunk> chunks =
        whole[input] != null ? Iterators.singletonIterator(whole[input]) : read(input);
    return Iterators.concat(
        Iterators.transform(
            chunks,
            chunk -> {
              held[input] = chunk;
              return from(level + 1);
            }));
  }

  private Iterator<Chunk> read(int input) {
    Iterator<InternalRow> rows = inputs.get(input).iterator();
    return new AbstractIterator<>() {
      private boolean first = true;

      @Override
      protected @Nullable Chunk computeNext() {
        held[input] = null;
        if (!rows.hasNext()) {
          return endOfData();
        }
        Chunk.Builder taken = builders.get(input).get();
        for (long bytes = 0; rows.hasNext() && memory.covers(bytes * inputs.size()); ) {
          UnsafeRow row = (UnsafeRow) rows.next();
          taken.add(row);
          bytes += row.getSizeInBytes() + ROW_OVERHEAD;
        }
        Chunk chunk = taken.build();
        whole[input] = first && !rows.hasNext() ? chunk : null;
        first = false;
        return chunk;
      }
    };
  }
}
