package dev.stairjoin.core.result;

import dev.stairjoin.core.join.OpenBranch;

/** A way to explore the stair of a branch. The stopping policies run on any. */
public interface Executor {
  /** Returns every result that a fixed cut wants, and perhaps some above it, in any order. */
  TupleCursor stream(OpenBranch branch, Cut cut);

  /** Starts a search from the best corner. */
  Search<? super TopK> search(OpenBranch branch);
}
