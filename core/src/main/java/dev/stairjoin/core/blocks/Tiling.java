package dev.stairjoin.core.blocks;

import static com.google.common.math.IntMath.saturatedAdd;

import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.Sink;
import dev.stairjoin.core.result.TupleCursor;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The search behind Top-k and Sorted: tiles the grid into blocks of M rows by L columns, and visits
 * them in order of their best corner. A tile is queued only once the one before it is visited.
 */
final class Tiling implements Search<Sink> {
  private final Grid grid;

  /** Among equal corners, the nearest to the origin goes first, so that ties spread evenly. */
  private final PriorityQueue<Tile> frontier =
      new PriorityQueue<>(
          Comparator.comparingLong(Tile::bound)
              .reversed()
              .thenComparingLong(tile -> (long) tile.row + tile.column)
              .thenComparingInt(Tile::row));

  /** Kept for the next tile, in case that has the same rows. */
  private @Nullable Block resident;

  private record Tile(int row, int column, long bound) {}

  Tiling(Grid grid) {
    this.grid = grid;
    if (grid.has(Side.R, 0) && grid.has(Side.S, 0)) {
      frontier.add(new Tile(0, 0, grid.bound(0, 0)));
    }
  }

  @Override
  public long bound() {
    return frontier.isEmpty() ? SortKey.NO_FLOOR : frontier.element().bound;
  }

  @Override
  public boolean step(Sink sink) {
    Tile tile = frontier.poll();
    if (tile == null) {
      return false;
    }
    Cut cut = sink.cut();
    if (!grid.isLive(Side.R, tile.row, tile.column, cut)) {
      return true;
    }
    if (resident == null || resident.first() != tile.row) {
      resident = new Block(grid, Side.R, tile.row, tile.column, cut);
    }
    int nextRow = saturatedAdd(tile.row, grid.execution().blockRows());
    int nextColumn = saturatedAdd(tile.column, grid.execution().scanRows());
    TupleCursor results = resident.scan(tile.column, nextColumn, cut);
    for (int[] tuple = results.next(); tuple != null; tuple = results.next()) {
      sink.add(grid.rank(), tuple);
    }
    queue(tile.row, nextColumn, cut);
    if (tile.column == 0) {
      queue(nextRow, 0, cut);
    }
    return true;
  }

  private void queue(int row, int column, Cut cut) {
    if (grid.isLive(Side.R, row, column, cut)) {
      frontier.add(new Tile(row, column, grid.bound(row, column)));
    }
  }
}
