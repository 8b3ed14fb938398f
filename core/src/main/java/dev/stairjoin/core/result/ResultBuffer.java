package dev.stairjoin.core.result;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking Sorted and Sorted-Threshold policies of Agrawal and Widom. Results wait in a
 * buffer until no unexplored part of any branch can hold one that comes before them.
 *
 * <p>A buffer that outgrows its half of {@code memory_limit} is written to a temporary file as a
 * sorted run, of which only the first result stays in memory.
 */
public final class ResultBuffer implements Sink, TupleCursor {
  private static final int ENTRY_BYTES = 56;
  private static final int SHORTEST_RUN = 256;

  private final ResultOrder order;
  private final Cut cut;
  private final Execution execution;
  private final List<Search<Sink>> searches;
  private final PriorityQueue<Entry> buffer;

  private @Nullable Scratch file;
  private long waiting;

  /** How many results are in no run. */
  private int loose;

  /** A result. If it is the first that is left of a run, it has the rest. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(long rank, int[] tuple, @Nullable Region rest) {}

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
    buffer.add(new Entry(rank, tuple.clone(), null));
    waiting++;
    if (++loose
        >= Math.max(
            SHORTEST_RUN, execution.memoryLimit() / 2 / (ENTRY_BYTES + 4L * tuple.length))) {
      spill(tuple.length);
    }
  }

  /** Writes the results that are in no run yet as a new one. */
  private void spill(int width) {
    if (file == null) {
      file = execution.scratches().open();
    }
    long start = file.position();
    List<Entry> heads = new ArrayList<>();
    for (Entry entry = buffer.poll(); entry != null; entry = buffer.poll()) {
      if (entry.rest != null) {
        heads.add(entry);
      } else {
        file.putLong(entry.rank);
        for (int row : entry.tuple) {
          file.putInt(row);
        }
        file.align(Long.BYTES);
      }
    }
    buffer.addAll(heads);
    queueFirst(file.region().slice(start, file.position() - start), width);
    execution.profile().add(Profile.Counter.SPILLED, loose);
    loose = 0;
  }

  private void queueFirst(Region run, int width) {
    if (run.length() > 0) {
      int[] tuple = new int[width];
      Arrays.setAll(tuple, i -> run.intAt(2L + i));
      long bytes = Long.BYTES * (1L + (width + 1) / 2);
      buffer.add(new Entry(run.longAt(0), tuple, run.slice(bytes, run.length() - bytes)));
    }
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
      execution.profile().add(Profile.Counter.PEAK_BUFFER, waiting);
    }
    Entry first = buffer.poll();
    if (first == null) {
      return null;
    }
    waiting--;
    if (first.rest == null) {
      loose--;
    } else {
      queueFirst(first.rest, first.tuple.length);
    }
    return first.tuple;
  }

  private boolean isFinal(long rank, long bound) {
    return rank > bound || (rank == bound && order.isDecidedByRank());
  }
}
