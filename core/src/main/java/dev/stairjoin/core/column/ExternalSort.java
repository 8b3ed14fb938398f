package dev.stairjoin.core.column;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;
import java.util.Arrays;

/**
 * The order of {@link Ranking}, for a column of any size, in a fixed amount of heap.
 *
 * <p>Runs of consecutive rows are sorted in memory and then merged. The two steps are kept as two
 * permutations on disk. The first stays within a run and the second reads each run in sequence, so
 * putting a column through them never reads at random across a file larger than memory.
 */
public final class ExternalSort {
  private static final int RUN = 1 << 18;

  private final Column withinRuns;
  private final Column acrossRuns;

  /** The order is valid until {@code files} are closed. {@code poll} may throw to cancel. */
  public ExternalSort(
      Column column, boolean descending, boolean nullsFirst, Scratches files, Runnable poll) {
    int size = column.size();
    int[] valueEnds = new int[(int) (((long) size + RUN - 1) / RUN)];
    Scratch within = files.open();
    Scratch across = files.open();
    try (Scratch keys = files.open()) {
      for (int run = 0; run < valueEnds.length; run++) {
        poll.run();
        valueEnds[run] = sortRun(column, descending ? 0 : -1, run, keys, within);
      }
      if (nullsFirst) {
        putNulls(valueEnds, size, across);
      }
      merge(keys.region(), valueEnds, across, poll);
      if (!nullsFirst) {
        putNulls(valueEnds, size, across);
      }
    }
    withinRuns = MappedColumn.ofInts(within);
    acrossRuns = MappedColumn.ofInts(across);
  }

  /** Returns a column of the same rows in order, with no copy. It suits reading a few rows. */
  public Column view(Column column) {
    return column.select(withinRuns).select(acrossRuns);
  }

  /** Returns a column of the same rows in order, copied to {@code files}. */
  public Column copy(Column column, Scratches files) {
    try (Scratches runs = new Scratches()) {
      return DiskColumnBuilder.copy(
          DiskColumnBuilder.copy(column, withinRuns, runs), acrossRuns, files);
    }
  }

  /** Copies a column's sorted runs to {@code files}, and returns a view that merges them. */
  Column merged(Column column, Scratches files) {
    return DiskColumnBuilder.copy(column, withinRuns, files).select(acrossRuns);
  }

  /** Returns the row numbers in order. */
  Column rows() {
    return withinRuns.select(acrossRuns);
  }

  /** Appends a run's values best first and then its NULLs. Returns where the NULLs start. */
  private static int sortRun(Column column, long flip, int run, Scratch keyFile, Scratch rowFile) {
    int from = run * RUN;
    int length = end(run, column.size()) - from;
    long[] keys = new long[length];
    int[] rows = new int[length];
    int values = 0;
    for (int row = from; row < from + length; row++) {
      if (!column.isNull(row)) {
        keys[values] = column.sortKey(row) ^ flip;
        rows[values++] = row;
      }
    }
    for (int row = from, at = values; at < length; row++) {
      if (column.isNull(row)) {
        rows[at++] = row;
      }
    }
    LongSort.descending(keys, rows, 0, values);
    for (int i = 0; i < length; i++) {
      keyFile.putLong(keys[i]);
      rowFile.putInt(rows[i]);
    }
    return from + values;
  }

  private static int end(int run, int size) {
    return (int) Math.min(size, (run + 1L) * RUN);
  }

  private static void putNulls(int[] valueEnds, int size, Scratch out) {
    for (int run = 0; run < valueEnds.length; run++) {
      for (int at = valueEnds[run]; at < end(run, size); at++) {
        out.putInt(at);
      }
    }
  }

  private static void merge(Region keys, int[] valueEnds, Scratch out, Runnable poll) {
    int[] places = new int[valueEnds.length];
    Arrays.setAll(places, run -> run * RUN);
    Tournament heads = new Tournament(places.length);
    for (int run = 0; run < places.length; run++) {
      if (places[run] < valueEnds[run]) {
        heads.set(run, keys.longAt(places[run]));
      }
    }
    for (int run = heads.best(); run != Tournament.NONE; run = heads.best()) {
      out.putInt(places[run]++);
      if (places[run] < valueEnds[run]) {
        heads.set(run, keys.longAt(places[run]));
      } else {
        heads.remove(run);
      }
      if (out.position() % RUN == 0) {
        poll.run();
      }
    }
  }
}
