package dev.stairjoin.core.column;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.Parallel;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * The rows of a column best first, with ties in row order, sorted only as far as they are asked
 * for. Thread-safe.
 *
 * <p>A sample picks a row of about the wanted rank. One pass collects the rows up to that one, and
 * only they are sorted. The cut is a key and a row number, so it can fall inside a run of ties.
 */
public final class Ranking {
  private static final int BATCH = 1024;
  private static final int SAMPLE = 4096;

  /** A head is this many times what was asked for, because each longer one costs a pass. */
  private static final int GROWTH = 4;

  /** Sorting one part in this many costs less than the pass that finds it. */
  private static final int SMALLEST_SHARE = 128;

  private final Column column;
  private final boolean nullsFirst;

  /** XORed into the keys, so that the best key is always the largest. */
  private final long flip;

  private volatile int[] head = new int[0];
  private boolean inOrder;

  public Ranking(Column column, boolean descending, boolean nullsFirst) {
    this.column = column;
    this.nullsFirst = nullsFirst;
    this.flip = descending ? 0 : -1;
  }

  /**
   * Returns at least the {@code min(n, size)} best row numbers. Every entry of the array is in its
   * final place. The caller must not change it.
   */
  public int[] first(int n) {
    int needed = Math.min(n, column.size());
    int[] known = head;
    return known.length >= needed ? known : extend(needed);
  }

  /** Returns the heap that the sorted rows take now. */
  public long bytes() {
    return 4L * head.length;
  }

  private synchronized int[] extend(int needed) {
    int size = column.size();
    int[] rows = head;
    if (rows.length == 0) {
      inOrder = isInOrder();
    }
    long wanted = Math.max(SAMPLE, size / SMALLEST_SHARE);
    if (rows.length > 0 || needed > wanted / 3 * 2) {
      wanted = Math.max(wanted, (long) GROWTH * needed);
    }
    for (; rows.length < needed; wanted *= GROWTH) {
      int count = wanted > size / 2 ? size : (int) wanted;
      rows = inOrder ? firstRows(count) : sortHead(count);
    }
    head = rows;
    return rows;
  }

  private static int[] firstRows(int count) {
    int[] rows = new int[count];
    Arrays.setAll(rows, row -> row);
    return rows;
  }

  private boolean isInOrder() {
    if (column.hasNulls()) {
      return false;
    }
    AtomicBoolean ordered = new AtomicBoolean(true);
    Parallel.ranges(
        1,
        column.size(),
        (from, to) -> {
          long[] keys = new long[BATCH + 1];
          for (int row = from; row < to && ordered.get(); ) {
            int count = Math.min(BATCH, to - row);
            readKeys(row - 1, row + count, keys);
            if (!LongSort.isDescending(keys, 0, count + 1)) {
              ordered.set(false);
            }
            row += count;
          }
        });
    return ordered.get();
  }

  /** The last row of a head. */
  private record Cut(long key, int row) {
    static final Cut NONE = new Cut(Long.MIN_VALUE, Integer.MAX_VALUE);

    boolean admits(long otherKey, int otherRow) {
      return otherKey > key || (otherKey == key && otherRow <= row);
    }
  }

  /** Returns about {@code wanted} of the best rows in order, or all if that is the size. */
  private int[] sortHead(int wanted) {
    int size = column.size();
    int[] nulls = nullsFirst ? nullRows(wanted) : new int[0];
    if (nulls.length == wanted) {
      return nulls;
    }
    Cut cut = wanted == size ? Cut.NONE : sampleCut(wanted);
    int[] rows = sortValues(cut);
    if (nullsFirst) {
      return concat(nulls, rows);
    }
    return cut.equals(Cut.NONE) ? concat(rows, nullRows(size - rows.length)) : rows;
  }

  private Cut sampleCut(int wanted) {
    long size = column.size();
    long[] keys = new long[SAMPLE];
    int[] rows = new int[SAMPLE];
    // One row from each stretch: in row order, yet not in step with a period of the data.
    SplittableRandom random = new SplittableRandom(size);
    int count = 0;
    for (int i = 0; i < SAMPLE; i++) {
      int row = (int) random.nextLong(size * i / SAMPLE, size * (i + 1) / SAMPLE);
      if (!column.isNull(row)) {
        keys[count] = column.sortKey(row) ^ flip;
        rows[count++] = row;
      }
    }
    LongSort.descending(keys, rows, 0, count);
    int rank = (int) ((long) wanted * SAMPLE / size);
    return rank < count ? new Cut(keys[rank], rows[rank]) : Cut.NONE;
  }

  /** Returns in order the rows that are not NULL and not past the cut. */
  private int[] sortValues(Cut cut) {
    int[] rows =
        cut.equals(Cut.NONE) && !column.hasNulls() ? firstRows(column.size()) : select(cut);
    long[] keys = new long[rows.length];
    Parallel.ranges(
        0,
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            keys[i] = column.sortKey(rows[i]) ^ flip;
          }
        });
    LongSort.descending(keys, rows, 0, rows.length);
    return rows;
  }

  private int[] select(Cut cut) {
    long size = column.size();
    int parts = Parallel.parts(size);
    int[][] pieces = new int[parts][];
    Parallel.each(
        parts,
        p -> pieces[p] = select(cut, (int) (size * p / parts), (int) (size * (p + 1) / parts)));
    return Ints.concat(pieces);
  }

  private int[] select(Cut cut, int from, int to) {
    long[] keys = new long[BATCH];
    int[] rows = new int[BATCH];
    int found = 0;
    for (int first = from; first < to; ) {
      int count = Math.min(BATCH, to - first);
      if (rows.length - found < count) {
        rows = Arrays.copyOf(rows, Capacity.after((long) found + count));
      }
      found = selectBatch(cut, first, count, keys, rows, found);
      first += count;
    }
    return Arrays.copyOf(rows, found);
  }

  /** A method of its own, so that the JIT compiles it early in the first pass. */
  private int selectBatch(Cut cut, int first, int count, long[] keys, int[] rows, int found) {
    column.sortKeys(first, first + count, keys);
    int end = found;
    for (int i = 0; i < count; i++) {
      if (cut.admits(keys[i] ^ flip, first + i) && !column.isNull(first + i)) {
        rows[end++] = first + i;
      }
    }
    return end;
  }

  private void readKeys(int from, int to, long[] keys) {
    column.sortKeys(from, to, keys);
    for (int i = 0; i < to - from; i++) {
      keys[i] ^= flip;
    }
  }

  private int[] nullRows(int limit) {
    return column.hasNulls()
        ? IntStream.range(0, column.size()).filter(column::isNull).limit(limit).toArray()
        : new int[0];
  }

  private static int[] concat(int[] first, int[] second) {
    if (first.length == 0 || second.length == 0) {
      return first.length == 0 ? second : first;
    }
    return Ints.concat(first, second);
  }
}
