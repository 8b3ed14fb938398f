package dev.stairjoin.core.result;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.LongSort;
import dev.stairjoin.core.input.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A list of results with their ranks, in flat arrays. */
final class Tuples {
  private final ResultOrder order;
  private final int width;
  private long[] ranks;
  private int[] cells;
  private int size;

  Tuples(ResultOrder order, int width) {
    this.order = order;
    this.width = width;
    ranks = new long[64];
    cells = new int[64 * width];
  }

  /** What a result costs at the worst moment, when the list is being sorted. */
  static int bytesEach(int width) {
    return 8 * width + 32;
  }

  int size() {
    return size;
  }

  long rank(int index) {
    return ranks[index];
  }

  int[] get(int index) {
    return get(index, new int[width]);
  }

  int[] get(int index, int[] tuple) {
    copy(cells, index * width, tuple, 0);
    return tuple;
  }

  /** Adds the tuple that starts at a place in an array. */
  void add(long rank, int[] tuples, int start) {
    reserve(size + 1);
    ranks[size] = rank;
    copy(tuples, start, cells, size++ * width);
  }

  /** Returns a cursor over the first results, which holds on to nothing else. */
  TupleCursor first(int count) {
    return new Reader(cells, new int[width], count);
  }

  void addAll(Tuples other) {
    reserve(size + other.size);
    System.arraycopy(other.ranks, 0, ranks, size, other.size);
    System.arraycopy(other.cells, 0, cells, size * width, other.size * width);
    size += other.size;
  }

  /** Drops all but the best {@code k}, in linear time but for ties, and returns the last one. */
  int keepBest(int k) {
    long cut = select(Arrays.copyOf(ranks, size), size - k);
    Tuples ties = new Tuples(order, width);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (ranks[i] > cut) {
        ranks[kept] = ranks[i];
        copy(cells, i * width, cells, kept++ * width);
      } else if (ranks[i] == cut) {
        ties.add(cut, cells, i * width);
      }
    }
    if (!order.isDecidedByRank()) {
      ties.sort();
    }
    ties.size = k - kept;
    size = kept;
    addAll(ties);
    return size - 1;
  }

  /** Sorts best first, and ends the adding. Results that tie on the whole key keep their order. */
  void sort() {
    int[] sequence = new int[size];
    Arrays.setAll(sequence, i -> i);
    LongSort.descending(ranks, sequence, 0, size);
    if (!order.isDecidedByRank()) {
      breakTies(0, ranks, new long[order.keyCount()][], sequence, 0, size);
    }
    int[] sorted = new int[size * width];
    Parallel.ranges(
        0,
        size,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            copy(cells, sequence[i] * width, sorted, i * width);
          }
        });
    cells = sorted;
  }

  /** Finishes the sort of a range that is in order of the ranks of one key. */
  private void breakTies(int key, long[] by, long[][] scratch, int[] sequence, int from, int to) {
    for (int start = from; start < to; ) {
      int end = start + 1;
      while (end < to && by[end] == by[start]) {
        end++;
      }
      if (end - start > 1) {
        sortRun(key, scratch, sequence, start, end);
      }
      start = end;
    }
  }

  private void sortRun(int key, long[][] scratch, int[] sequence, int from, int to) {
    int[] a = get(sequence[from]);
    int[] b = new int[width];
    for (int i = from + 1; i < to && !order.isExact(key); i++) {
      if (order.compareValues(key, a, get(sequence[i], b)) != 0) {
        Integer[] run = Arrays.stream(sequence, from, to).boxed().toArray(Integer[]::new);
        Arrays.sort(run, (x, y) -> order.compareTied(get(x, a), get(y, b)));
        for (int j = from; j < to; j++) {
          sequence[j] = run[j - from];
        }
        return;
      }
    }
    int next = key + 1;
    if (next < order.keyCount()) {
      if (scratch[next] == null) {
        scratch[next] = new long[size];
      }
      for (int i = from; i < to; i++) {
        scratch[next][i] = order.rank(next, get(sequence[i], b));
      }
      LongSort.descending(scratch[next], sequence, from, to);
      breakTies(next, scratch[next], scratch, sequence, from, to);
    }
  }

  /** Returns the value that sorting would put at {@code index}, by Hoare's selection. */
  private static long select(long[] values, int index) {
    int low = 0;
    int high = values.length - 1;
    for (long seed = 1; low < high; seed = seed * 6364136223846793005L + 1) {
      long pivot = values[low + (int) ((seed >>> 33) % (high - low + 1))];
      int i = low;
      int j = high;
      while (i <= j) {
        while (values[i] < pivot) {
          i++;
        }
        while (values[j] > pivot) {
          j--;
        }
        if (i <= j) {
          long value = values[i];
          values[i++] = values[j];
          values[j--] = value;
        }
      }
      low = index > j ? i : low;
      high = index < i ? j : high;
    }
    return values[index];
  }

  private void reserve(int wanted) {
    if (wanted > ranks.length) {
      int capacity = Math.min(Math.max(wanted, 2 * ranks.length), Integer.MAX_VALUE / width - 8);
      ranks = Arrays.copyOf(ranks, capacity);
      cells = Arrays.copyOf(cells, capacity * width);
    }
  }

  private void copy(int[] from, int start, int[] to, int offset) {
    Batch.copy(from, start, to, offset, width);
  }

  private static final class Reader implements TupleCursor {
    private final int[] cells;
    private final int[] tuple;
    private final int count;
    private int next;

    Reader(int[] cells, int[] tuple, int count) {
      this.cells = cells;
      this.tuple = tuple;
      this.count = count;
    }

    @Override
    public int @Nullable [] next() {
      if (next == count) {
        return null;
      }
      Batch.copy(cells, next++ * tuple.length, tuple, 0, tuple.length);
      return tuple;
    }

    @Override
    public int fill(Batch batch, int from) {
      int width = tuple.length;
      int taken = Math.min(batch.size() - from, count - next);
      System.arraycopy(cells, next * width, batch.cells(), from * width, taken * width);
      next += taken;
      return taken;
    }
  }
}
