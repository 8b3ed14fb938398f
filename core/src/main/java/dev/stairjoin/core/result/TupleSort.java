package dev.stairjoin.core.result;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.LongSort;
import dev.stairjoin.core.input.Batch;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sorts results best first. Those that tie on the whole sort key keep their order.
 *
 * <p>Sorting ranks and then fetching each tuple would miss the cache once per result. So a long
 * list is first dealt, tuples and all, into buckets that fit the cache, and each is sorted there.
 */
final class TupleSort {
  private static final int BUCKET_SIZE = 1 << 14;
  private static final int DIGIT_BITS = 16;

  private final ResultOrder order;
  private final int width;
  final long[] ranks;
  final int[] cells;

  /** Sorts the first {@code size} of some results. The outcome may be in the same arrays. */
  TupleSort(ResultOrder order, int width, long[] ranks, int[] cells, int size) {
    this.order = order;
    this.width = width;
    if (size <= 8 * BUCKET_SIZE) {
      this.ranks = ranks;
      this.cells = cells;
      sort(0, size);
      return;
    }
    this.ranks = new long[size];
    this.cells = new int[size * width];
    int[] ends = deal(ranks, cells, size);
    AtomicInteger claimed = new AtomicInteger();
    Parallel.each(
        Parallel.CORES,
        thread -> {
          for (int b = claimed.getAndIncrement(); b < ends.length; b = claimed.getAndIncrement()) {
            sort(b == 0 ? 0 : ends[b - 1], ends[b]);
          }
        });
  }

  /** Copies the results into buckets of falling rank, and returns where each ends. */
  private int[] deal(long[] fromRanks, int[] fromCells, int size) {
    long[] sample = new long[size / 256];
    Arrays.setAll(sample, i -> fromRanks[i * 256]);
    Arrays.sort(sample);
    // Leaving out the extremes keeps NULL and zero from squeezing all else into one digit.
    long low = sample[sample.length / 256];
    long high = sample[sample.length - 1 - sample.length / 256];
    int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(high - low) - DIGIT_BITS);
    int[] bucketOf = new int[1 << DIGIT_BITS];
    for (long rank : sample) {
      bucketOf[digit(rank, low, high, shift)]++;
    }
    int buckets = Math.min(1024, size / BUCKET_SIZE);
    long before = 0;
    for (int digit = 0; digit < bucketOf.length; digit++) {
      int count = bucketOf[digit];
      bucketOf[digit] = (int) (before * buckets / (sample.length + 1));
      before += count;
    }

    int parts = Parallel.parts(size);
    int[][] next = new int[parts][buckets];
    Parallel.each(
        parts,
        part -> {
          for (int i = cut(size, part, parts), end = cut(size, part + 1, parts); i < end; i++) {
            next[part][bucketOf[digit(fromRanks[i], low, high, shift)]]++;
          }
        });
    LongSort.toPositions(next, 0);
    Parallel.each(
        parts,
        part -> {
          for (int i = cut(size, part, parts), end = cut(size, part + 1, parts); i < end; i++) {
            int to = next[part][bucketOf[digit(fromRanks[i], low, high, shift)]]++;
            ranks[to] = fromRanks[i];
            Batch.copy(fromCells, i * width, cells, to * width, width);
          }
        });
    return next[parts - 1];
  }

  private static int digit(long rank, long low, long high, int shift) {
    return (int) ((high - Math.max(low, Math.min(high, rank))) >>> shift);
  }

  private static int cut(int size, int part, int parts) {
    return (int) ((long) size * part / parts);
  }

  private void sort(int from, int to) {
    long[] keys = Arrays.copyOfRange(ranks, from, to);
    int[] tuples = Arrays.copyOfRange(cells, from * width, to * width);
    int[] sequence = new int[to - from];
    Arrays.setAll(sequence, i -> i);
    LongSort.descending(keys, sequence, 0, sequence.length);
    if (!order.isDecidedByRank()) {
      new Ties(tuples, sequence).breakAll(0, keys, 0, sequence.length);
    }
    System.arraycopy(keys, 0, ranks, from, keys.length);
    for (int i = 0; i < sequence.length; i++) {
      Batch.copy(tuples, sequence[i] * width, cells, (from + i) * width, width);
    }
  }

  /** Orders the runs of equal rank by the further sort keys, by radix where their types allow. */
  private final class Ties {
    private final int[] tuples;
    private final int[] sequence;
    private final long[][] keyRanks;
    private final int[] a = new int[width];
    private final int[] b = new int[width];

    Ties(int[] tuples, int[] sequence) {
      this.tuples = tuples;
      this.sequence = sequence;
      this.keyRanks = new long[order.keyCount() - 1][sequence.length];
    }

    /** Finishes a range that is in the order of one key's ranks. */
    void breakAll(int key, long[] by, int from, int to) {
      for (int start = from; start < to; ) {
        int end = start + 1;
        while (end < to && by[end] == by[start]) {
          end++;
        }
        if (end - start > 1) {
          breakRun(key, start, end);
        }
        start = end;
      }
    }

    private void breakRun(int key, int from, int to) {
      get(sequence[from], a);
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
      if (key + 1 < order.keyCount()) {
        long[] by = keyRanks[key];
        for (int i = from; i < to; i++) {
          by[i] = order.rank(key + 1, get(sequence[i], b));
        }
        LongSort.descending(by, sequence, from, to);
        breakAll(key + 1, by, from, to);
      }
    }

    private int[] get(int index, int[] tuple) {
      Batch.copy(tuples, index * width, tuple, 0, width);
      return tuple;
    }
  }
}
