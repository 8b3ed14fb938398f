package dev.stairjoin.spark.partition;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** One row of each of some inputs, seen as one row. Moving it copies nothing. */
final class RowView {
  private final List<Chunk> chunks;
  private final int[] inputs;
  private final UnsafeRow[] parts;
  private final InternalRow joined;

  /** A view of the inputs in a bit set. */
  RowView(PartitionJoin join, List<Chunk> chunks, int read) {
    this.chunks = chunks;
    inputs = IntStream.range(0, chunks.size()).filter(i -> (read >> i & 1) != 0).toArray();
    parts =
        IntStream.of(inputs)
            .mapToObj(input -> new UnsafeRow(join.columns().get(input).size()))
            .toArray(UnsafeRow[]::new);
    joined = List.<InternalRow>of(parts).stream().reduce(JoinedRow::new).orElseThrow();
  }

  /** Moves to the rows whose numbers a function gives by input. */
  InternalRow at(IntUnaryOperator numbers) {
    for (int i = 0; i < inputs.length; i++) {
      chunks.get(inputs[i]).rows().point(parts[i], numbers.applyAsInt(inputs[i]));
    }
    return joined;
  }
}
