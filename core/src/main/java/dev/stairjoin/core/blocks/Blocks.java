package dev.stairjoin.core.blocks;

import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Executor;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.Sink;
import dev.stairjoin.core.result.TupleCursor;

/**
 * The confidence-aware joins of Agrawal and Widom (ICDE 2009), for two inputs and any predicate.
 * They hold at most M rows of one input, and one row of the other.
 *
 * @param bothWays whether a fixed stair is covered by Threshold2, rather than by Threshold1
 */
public record Blocks(boolean bothWays) implements Executor {
  @Override
  public TupleCursor stream(OpenBranch branch, Cut cut) {
    return TupleCursor.concat(new Peeling(new Grid(branch), cut, bothWays));
  }

  @Override
  public Search<Sink> search(OpenBranch branch) {
    return new Tiling(new Grid(branch));
  }
}
