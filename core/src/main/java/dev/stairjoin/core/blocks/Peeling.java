package dev.stairjoin.core.blocks;

import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.TupleCursor;
import java.util.Iterator;

/**
 * Threshold1 and Threshold2: cover a fixed stair by peeling strips, at most M thick, off its edge.
 *
 * <p>Threshold1 always peels rows. It needs no look ahead, and reads less than twice what any
 * algorithm must that treats the predicate as a black box. Threshold2 measures both edges of what
 * is left, and peels along the longer one, so that each load is shared by the longer scan.
 */
final class Peeling implements Iterator<TupleCursor> {
  private final Grid grid;
  private final Cut cut;
  private final boolean bothWays;

  /** The cells that are left are those from this row and this column on. */
  private int row;

  private int column;

  Peeling(Grid grid, Cut cut, boolean bothWays) {
    this.grid = grid;
    this.cut = cut;
    this.bothWays = bothWays;
  }

  @Override
  public boolean hasNext() {
    return grid.isLive(Side.R, row, column, cut);
  }

  @Override
  public TupleCursor next() {
    if (bothWays && liveRun(Side.S, column, row) < liveRun(Side.R, row, column)) {
      Block block = new Block(grid, Side.S, column, row, cut);
      column += block.size();
      return block.scan(row, Integer.MAX_VALUE, cut);
    }
    Block block = new Block(grid, Side.R, row, column, cut);
    row += block.size();
    return block.scan(column, Integer.MAX_VALUE, cut);
  }

  /** Counts the live cells along one side from a live one, by galloping search. */
  private int liveRun(Side side, int from, int otherIndex) {
    int live = 1;
    int lookups = 0;
    boolean galloping = true;
    for (int step = 1; step > 0; lookups++) {
      long index = (long) from + live + step - 1;
      if (index < Integer.MAX_VALUE && grid.isLive(side, (int) index, otherIndex, cut)) {
        live += step;
      } else {
        galloping = false;
      }
      step = galloping ? step * 2 : step / 2;
    }
    grid.execution().profile().add(Profile.Counter.LOOKUPS, lookups);
    return live;
  }
}
