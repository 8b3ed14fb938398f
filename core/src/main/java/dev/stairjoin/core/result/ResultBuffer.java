package dev.stairjoin.core.result;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking Sorted and Sorted-Threshold policies of Agrawal and Widom. Results wait in a
 * buffer until no unexplored part of any branch can hold one that comes before them.
 */
public final class ResultBuffer implements Sink, TupleCursor {
  private static final int ENTRY_BYTES = 48;

  private final ResultOrder order;
  private final Cut cut;
  private final Execution execution;
  private final List<Search<Sink>> searches;
  private final PriorityQueue<Entry> buffer;

  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(long rank, int[] tuple) {}

  public ResultBuffer(List<Search<Sink>> searches, ResultOrder order, Execution execution) {
    this.searches = new ArrayList<>(searches);
    this.order = order;
    this.cut = new Cut(order, SortKey.NO_FLOOR);
    this.execution = execution;
    this.buffer =
        new PriorityQueue<>(
            (a, b) ->
                a.rank != b.rank
                    ? Long.compare(b.rank, a.rank)
                    : order.compareTied(a.tuple, b.tuple));
  }

  @Override
  public Cut cut() {
    return cut;
  }

  @Override
  public void add(long rank, int[] tuple) {
    if ((long) buffer.size() * (ENTRY_BYTES + 4L * tuple.length) > execution.memoryLimit()) {
      throw new StairjoinException(
          "The sorted join's buffer of %,d results has outgrown memory_limit. Raise it, lower block_rows and scan_rows, or SET algorithm = widening"
              .formatted(buffer.size()));
    }
    buffer.add(new Entry(rank, tuple.clone()));
  }

  @Override
  public int @Nullable [] next() {
    while (!searches.isEmpty()) {
      Search<Sink> best = Search.best(searches);
      if (!buffer.isEmpty() && isFinal(buffer.element().rank, best.bound())) {
        break;
      }
      if (!best.step(this)) {
        searches.remove(best);
      }
      execution.profile().add(Profile.Counter.PEAK_BUFFER, buffer.size());
    }
    return buffer.isEmpty() ? null : buffer.remove().tuple;
  }

  private boolean isFinal(long rank, long bound) {
    return rank > bound || (rank == bound && order.isDecidedByRank());
  }
}
