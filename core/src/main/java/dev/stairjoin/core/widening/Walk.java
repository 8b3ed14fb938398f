package dev.stairjoin.core.widening;

import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.TupleCursor;
import dev.stairjoin.core.score.Weights;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates the results of a {@link PrefixJoin} that a cut wants, by branch and bound, depth first
 * and a batch at a time.
 *
 * <p>Each {@link Level} chooses a row of one input. A tuple holds the rows chosen so far and, for
 * the other inputs, the best rows that can still complete them, so its score bounds everything
 * below it. At the last level that score is the result's own. No level holds more than a batch.
 */
final class Walk implements TupleCursor {
  final PrefixJoin join;
  final Cut cut;

  /** Whether the cut wants every result and always will, so that no bound need be worked out. */
  final boolean takesAll;

  // Counted by the levels, since the last report.
  long pairs;
  long abandoned;
  long dominated;

  /** How many tuples had a good enough score and failed a check, and how many results passed. */
  long failed;

  long passed;

  private final Level last;
  private final int[] tuple;
  private int next;

  /** The cut's floor in terms of weight, and the rank from which that was worked out. */
  private double weightFloor = Double.NEGATIVE_INFINITY;

  private long weighedFloor = SortKey.NO_FLOOR;

  /** Starts walk number {@code index} of {@code walks}, which together cover the join. */
  Walk(PrefixJoin join, Cut cut, int index, int walks) {
    this(join, cut, index, walks, /* takesAll= */ false);
  }

  /** Starts a walk of the whole join, under a cut that stays as it is. */
  Walk(PrefixJoin join, Cut cut) {
    this(join, cut, 0, 1, cut.floor() == SortKey.NO_FLOOR && cut.ceiling() == SortKey.UNBOUNDED);
  }

  private Walk(PrefixJoin join, Cut cut, int index, int walks, boolean takesAll) {
    this.takesAll = takesAll;
    this.join = join;
    this.cut = cut;
    Level level = new RootLevel(this, index, walks);
    for (int depth = 1; depth < join.nodes.length; depth++) {
      level = new JoinLevel(this, depth, level);
    }
    last = level;
    tuple = join.branch.newTuple();
  }

  /** Returns some more results, or null at the end. Their ranks are only the branch's bounds. */
  @Nullable Partials nextResults() {
    boolean found = last.refill();
    passed += last.partials.size();
    next = 0;
    report();
    return found ? last.partials : null;
  }

  @Override
  public int @Nullable [] next() {
    return hasNext() ? last.partials.batch.get(next++, tuple) : null;
  }

  @Override
  public int fill(Batch batch, int from) {
    if (!hasNext()) {
      return 0;
    }
    int count = Math.min(batch.size() - from, last.partials.size() - next);
    int width = batch.width();
    System.arraycopy(
        last.partials.batch.cells(), next * width, batch.cells(), from * width, count * width);
    next += count;
    return count;
  }

  private boolean hasNext() {
    return next < last.partials.size() || nextResults() != null;
  }

  double weightFloor() {
    Weights weights = join.weights;
    if (weights != null && cut.floor() != weighedFloor) {
      weighedFloor = cut.floor();
      weightFloor = weights.floor(join.branch.scoreOf(weighedFloor));
    }
    return weightFloor;
  }

  private void report() {
    Profile profile = join.branch.execution().profile();
    profile.add(Profile.Counter.PAIRS, pairs);
    if (abandoned + dominated > 0) {
      profile.add(Profile.Counter.ABANDONED, abandoned);
      profile.add(Profile.Counter.DOMINATED, dominated);
    }
    pairs = 0;
    abandoned = 0;
    dominated = 0;
  }
}
