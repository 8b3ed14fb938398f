package dev.stairjoin.core.widening;

import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Executor;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.TopK;
import dev.stairjoin.core.result.TupleCursor;

/**
 * Joins best-first prefixes of the inputs, and widens them geometrically until no unread row can
 * matter.
 *
 * <p>A round takes time linear in the prefixes, plus the results that it finds. So all rounds cost
 * a constant factor more than the last: little on kind data, and about one pass on unkind data.
 *
 * @param limit how many results the query can use in all, those that OFFSET skips included
 */
public record Widening(long limit) implements Executor {
  @Override
  public TupleCursor stream(OpenBranch branch, Cut cut) {
    return new Rounds(branch, limit).stream(cut);
  }

  @Override
  public Search<TopK> search(OpenBranch branch) {
    return new Rounds(branch, limit);
  }
}
