package dev.stairjoin.core.blocks;

import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.join.KeyIndex;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.Trace;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.TupleCursor;
import org.jspecify.annotations.Nullable;

/**
 * Up to M consecutive rows of one input, held in memory and hashed on any equality keys, while the
 * other input is scanned past them. Every block algorithm is a schedule of such loads and scans.
 */
final class Block {
  private final Grid grid;
  private final Side side;
  private final int first;
  private final int size;
  private final KeyIndex index;

  /** The residents as tuples, and which may match the row being scanned, if they are screened. */
  private final @Nullable Batch residents;

  private final boolean[] promising;

  /**
   * Loads rows from {@code first} on, while they are live against the other side's {@code from}.
   */
  Block(Grid grid, Side side, int first, int from, Cut cut) {
    this.grid = grid;
    this.side = side;
    this.first = first;
    int count = 0;
    while (count < grid.execution().blockRows() && grid.isLive(side, first + count, from, cut)) {
      count++;
    }
    size = count;
    long[] codes = new long[size];
    for (int i = 0; i < size; i++) {
      codes[i] = grid.code(side, side, first + i);
    }
    index = new KeyIndex(codes, size);
    residents = grid.isWorthScreening() ? grid.batchOf(side, first, size) : null;
    promising = new boolean[residents == null ? 0 : size];
    grid.countReads(side, size);
  }

  int first() {
    return first;
  }

  int size() {
    return size;
  }

  /** Returns the live results with the other side's rows {@code from} up to at most {@code to}. */
  TupleCursor scan(int from, int to, Cut cut) {
    grid.execution().profile().add(Profile.Counter.STEPS, 1);
    return new Scan(from, to, cut);
  }

  private final class Scan implements TupleCursor {
    private final int from;
    private final int to;
    private final Cut cut;

    /** The row of the other side in the scan slot, and its partners that are yet to be tried. */
    private int current;

    private int place;
    private int end;

    /** How many residents are live against the current row. It only falls. */
    private int live = size;

    private int reads;
    private long pairs;

    Scan(int from, int to, Cut cut) {
      this.current = from - 1;
      this.from = from;
      this.to = to;
      this.cut = cut;
    }

    @Override
    public int @Nullable [] next() {
      do {
        while (place < end && index.entry(place) < live) {
          int[] cell = grid.cell(side, first + index.entry(place++), current);
          pairs++;
          skipScreenedOut();
          if (grid.matches(cell)) {
            return cell;
          }
        }
      } while (advance());
      report();
      Trace trace = grid.execution().profile().trace();
      if (trace != null) {
        trace.joinedBlock(side.input, first, first + size, from, current);
      }
      return null;
    }

    private boolean advance() {
      if (reads >= 1024 || pairs >= 1 << 16) {
        report();
      }
      current++;
      live = current < to ? live : 0;
      while (live > 0 && !grid.isLive(side, first + live - 1, current, cut)) {
        live--;
      }
      if (live == 0) {
        return false;
      }
      reads++;
      int group = index.find(grid.code(side, side.other(), current));
      place = group == KeyIndex.NONE ? 0 : index.start(group);
      end = group == KeyIndex.NONE ? 0 : index.end(group);
      if (residents != null) {
        residents.resize(live);
        grid.screen(residents, side.other(), current, promising);
        skipScreenedOut();
      }
      return true;
    }

    /** Screened residents form one group, in which each is at its own place. */
    private void skipScreenedOut() {
      int at = place;
      int stop = Math.min(live, promising.length);
      while (at < stop && !promising[at]) {
        at++;
      }
      pairs += at - place;
      place = at;
    }

    private void report() {
      grid.countReads(side.other(), reads);
      grid.execution().profile().add(Profile.Counter.PROBES, reads);
      grid.execution().profile().add(Profile.Counter.PAIRS, pairs);
      reads = 0;
      pairs = 0;
      grid.execution().poll();
    }
  }
}
