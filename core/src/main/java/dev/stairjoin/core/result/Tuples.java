package dev.stairjoin.core.result;

import dev.stairjoin.core.input.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A list of results with their ranks, in flat arrays. */
final class Tuples {
  /** Four standard deviations of a place in the sample. */
  private static final int MARGIN = 128;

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
    long cut = kthRank(k);
    Tuples ties = new Tuples(order, width);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      long rank = ranks[i];
      if (rank == cut) {
        ties.add(cut, cells, i * width);
      }
      ranks[kept] = rank;
      copy(cells, i * width, cells, kept * width);
      kept += rank > cut ? 1 : 0;
    }
    if (!order.isDecidedByRank()) {
      ties.sort();
    }
    ties.size = k - kept;
    size = kept;
    addAll(ties);
    return size - 1;
  }

  /** Sorts best first. */
  void sort() {
    TupleSort sorted = new TupleSort(order, width, ranks, cells, size);
    ranks = sorted.ranks;
    cells = sorted.cells;
  }

  /**
   * Returns the k-th greatest rank. For a long list, a sample says roughly where that is, and only
   * the ranks near there are searched.
   */
  private long kthRank(int k) {
    if (size >= 1 << 16) {
      long[] sample = new long[4096];
      Arrays.setAll(sample, i -> ranks[(int) ((long) i * size / sample.length)]);
      Arrays.sort(sample);
      int at = (int) ((long) (size - k) * sample.length / size);
      long low = at < MARGIN ? Long.MIN_VALUE : sample[at - MARGIN];
      long high = at + MARGIN >= sample.length ? Long.MAX_VALUE : sample[at + MARGIN];
      long[] near = new long[size / 8];
      int count = 0;
      int above = 0;
      for (int i = 0; i < size && count < near.length; i++) {
        near[count] = ranks[i];
        above += ranks[i] > high ? 1 : 0;
        count += Long.compareUnsigned(ranks[i] - low, high - low) <= 0 ? 1 : 0;
      }
      if (count < near.length && above < k && k <= above + count) {
        return select(Arrays.copyOf(near, count), count - (k - above));
      }
    }
    return select(Arrays.copyOf(ranks, size), size - k);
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

  void reserve(int wanted) {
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
