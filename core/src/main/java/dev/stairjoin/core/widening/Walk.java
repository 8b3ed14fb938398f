package dev.stairjoin.core.widening;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.OpenBranch.Check;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Cut.Verdict;
import dev.stairjoin.core.result.TupleCursor;
import dev.stairjoin.core.score.Weights;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates the results of a {@link PrefixJoin} that a cut wants, by depth-first branch and bound.
 *
 * <p>Each level chooses a row of one input. The level's tuple holds the rows chosen so far and, for
 * the other inputs, the best rows that can still complete them, so its score bounds everything
 * below it. At the last level that score is the result's own. No intermediate result is stored.
 */
final class Walk implements TupleCursor {
  /** Walks that share a join take turns with this many rows of the root. */
  private static final int STRIPE = 64;

  private static final int POLL_MASK = (1 << 16) - 1;

  private final PrefixJoin join;
  private final OpenBranch branch;
  private final Node[] nodes;
  private final Cut cut;
  private final int walks;
  private final int last;

  // By level.
  private final int[][] tuples;
  private final int[] place;
  private final int[] end;

  /** The weight of the best completion, without this level's subtree. */
  private final double[] weightAround;

  private final int[] tops;
  private final int[] scratch;
  private int level;
  private int nextStripe;
  private long rank;
  private long steps;
  private long failed;
  private long passed;

  // Counted since the last report.
  private long pairs;
  private long abandoned;
  private long dominated;

  /** The cut's floor in terms of weight, and the rank from which that was worked out. */
  private double weightFloor = Double.NEGATIVE_INFINITY;

  private long weighedFloor = SortKey.NO_FLOOR;

  /** Starts walk number {@code index} of {@code walks}, which together cover the join. */
  Walk(PrefixJoin join, Cut cut, int index, int walks) {
    this.join = join;
    this.branch = join.branch;
    this.nodes = join.nodes;
    this.cut = cut;
    this.walks = walks;
    last = nodes.length - 1;
    tops = branch.tops();
    scratch = branch.newTuple();
    tuples = new int[nodes.length][];
    for (int i = 0; i < nodes.length; i++) {
      tuples[i] = branch.newTuple();
    }
    place = new int[nodes.length];
    end = new int[nodes.length];
    weightAround = new double[nodes.length];
    nextStripe = index * STRIPE;
  }

  /** The rank of the last result returned. */
  long rank() {
    return branch.isMonotone() ? rank : branch.rank(tuples[last]);
  }

  /** How many tuples had a good enough score, and were put to the checks. */
  long tested() {
    return failed + passed;
  }

  /** How many results it has returned. */
  long passed() {
    return passed;
  }

  @Override
  public int @Nullable [] next() {
    while (true) {
      if (place[level] < end[level]) {
        if (tryRow(place[level]++)) {
          if (level == last) {
            passed++;
            return tuples[last];
          }
          descend();
        }
      } else if (level > 0) {
        level--;
      } else if (nextStripe < nodes[0].size()) {
        place[0] = nextStripe;
        end[0] = Math.min(nodes[0].size(), nextStripe + STRIPE);
        nextStripe += walks * STRIPE;
      } else {
        report();
        return null;
      }
    }
  }

  /** Chooses the row at a place of the current level. Returns whether it can lead to a result. */
  private boolean tryRow(int at) {
    if ((++steps & POLL_MASK) == 0) {
      report();
      branch.execution().poll();
    }
    Node node = nodes[level];
    Weights weights = join.weights;
    if (weights != null && weightAround[level] + node.weights[at] < weightFloor(weights)) {
      closeLevel();
      return false;
    }
    int[] tuple = tuples[level];
    node.choose(node.rows[at], tuple);
    pairs += Math.min(level, 1);
    rank = branch.bound(tuple);
    Verdict verdict = cut.judge(rank, tuple, join.settled[level]);
    if (verdict != Verdict.OPEN) {
      if (verdict == Verdict.CLOSED && node.ranked && isRestClosed(node, at, tuple)) {
        closeLevel();
      }
      return false;
    }
    for (Check check : join.checks[level]) {
      if (!check.test().test(tuple)) {
        failed++;
        return false;
      }
    }
    return true;
  }

  /**
   * After a row has failed, whether the rest of its group must. Later rows of an inner node may
   * have better partners, which takes a second bound to rule out, so that is tried only now and
   * then.
   */
  private boolean isRestClosed(Node node, int at, int[] tuple) {
    if (node.children.length == 0) {
      return true;
    }
    if (at % 16 != 0) {
      return false;
    }
    System.arraycopy(tuple, 0, scratch, 0, tuple.length);
    node.copyBelow(level == 0 ? tops : tuples[level - 1], scratch);
    return cut.judge(branch.bound(scratch), scratch, 0) == Verdict.CLOSED;
  }

  private void closeLevel() {
    place[level] = end[level];
    if (level == 0) {
      nextStripe = nodes[0].size();
    }
  }

  private void descend() {
    int[] above = tuples[level];
    int[] tuple = tuples[level + 1];
    for (int i = 0; i <= last; i++) {
      tuple[i] = above[i];
    }
    Node node = nodes[level + 1];
    int group = node.group(tuple);
    int start = node.start(group);
    if (join.weights != null) {
      double best = weightAround[level] + nodes[level].weights[place[level] - 1];
      weightAround[level + 1] = best - node.weights[start];
    }
    level++;
    end[level] = node.end(group);
    place[level] = level == last && rank > cut.ceiling() ? skipReturned(node, start) : start;
    for (Sweep sweep : join.sweeps[level]) {
      int first = sweep.first(place[level], end[level], tuple, scratch);
      if (first == end[level] && first > place[level]) {
        abandoned++;
      } else {
        dominated += first - place[level];
      }
      place[level] = first;
    }
  }

  /** Returns the first place of the last level's group that is not above the ceiling. */
  private int skipReturned(Node node, int start) {
    int[] tuple = tuples[last];
    return Bisection.first(
        start,
        branch.isMonotone() ? end[last] : start,
        at -> {
          tuple[node.input] = node.rows[at];
          return branch.rank(tuple) <= cut.ceiling();
        });
  }

  private double weightFloor(Weights weights) {
    if (cut.floor() != weighedFloor) {
      weighedFloor = cut.floor();
      weightFloor = weights.floor(branch.scoreOf(weighedFloor));
    }
    return weightFloor;
  }

  private void report() {
    Profile profile = branch.execution().profile();
    profile.add(Profile.Counter.PAIRS, pairs);
    profile.add(Profile.Counter.ABANDONED, abandoned);
    profile.add(Profile.Counter.DOMINATED, dominated);
    pairs = 0;
    abandoned = 0;
    dominated = 0;
  }
}
