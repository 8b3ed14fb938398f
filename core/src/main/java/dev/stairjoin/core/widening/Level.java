package dev.stairjoin.core.widening;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Cut.Verdict;

/**
 * One level of a {@link Walk}: extends the tuples of the level above by a row of one more input,
 * and keeps those that can still lead to a wanted result.
 */
abstract class Level {
  /** A group up to this size is cheaper to take whole than to search. */
  private static final int SMALL_GROUP = 16;

  final Partials partials;
  final Walk walk;
  final Node node;

  /** The tuple being extended, and the places of its group that are left. */
  final int[] parent;

  int place;
  int end;

  /** The weight of the parent's best completion, without this node's subtree. */
  double weightAround;

  private final OpenBranch branch;
  private final Cut cut;
  private final int depth;
  private final boolean last;
  private final int[] scratch;
  private boolean checksFirst;

  Level(Walk walk, int depth) {
    this.walk = walk;
    this.depth = depth;
    branch = walk.join.branch;
    cut = walk.cut;
    node = walk.join.nodes[depth];
    last = depth == walk.join.nodes.length - 1;
    parent = branch.tops();
    scratch = branch.newTuple();
    partials = new Partials(scratch.length);
  }

  /** Moves on to the next group, if one is at hand or {@code mayWork} allows finding more. */
  abstract boolean nextGroup(boolean mayWork);

  /** Called when the rest of the current group has been found hopeless. */
  void closed() {}

  /** Replaces the partials by the next ones. Returns false if there are no more. */
  final boolean refill() {
    while (extend()) {
      branch.execution().poll();
      sift();
      if (partials.size() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Fills the partials with tuples that have a row of this input, or returns false at the end. */
  boolean extend() {
    int capacity = partials.renew();
    int[] cells = partials.batch.cells();
    int width = parent.length;
    int size = 0;
    while (size < capacity && (place < end || nextGroup(size == 0))) {
      int stop = Math.min(end, place + capacity - size);
      if (stop - place > SMALL_GROUP && isHopelessFrom(stop - 1)) {
        stop = Bisection.first(place, stop - 1, this::isHopelessFrom);
        end = stop;
        closed();
      }
      for (int at = place; at < stop; at++, size++) {
        Batch.copy(parent, 0, cells, size * width, width);
        cells[size * width + node.input] = node.rows[at];
        if (node.weights.length > 0) {
          partials.weights[size] = weightAround + node.weights[at];
        }
      }
      place = stop;
    }
    partials.batch.resize(size);
    return size > 0;
  }

  /** Whether no row from this place of the group on can lead to a wanted result. */
  private boolean isHopelessFrom(int at) {
    if (node.weights.length > 0 && weightAround + node.weights[at] < walk.weightFloor()) {
      return true;
    }
    return node.ranked && cut.judge(boundAt(at), scratch, 0) == Verdict.CLOSED;
  }

  /** The parent tuple holds the best rows of the whole group, so this bounds later places too. */
  private long boundAt(int at) {
    Batch.copy(parent, 0, scratch, 0, scratch.length);
    scratch[node.input] = node.rows[at];
    return branch.bound(scratch);
  }

  /** Passes over the head of a large group of results, if earlier pages have returned it. */
  final void skipReturned() {
    if (last && end - place > SMALL_GROUP && branch.isMonotone()) {
      place = Bisection.first(place, end, at -> boundAt(at) <= cut.ceiling());
    }
  }

  /** The checks go before the score if they dropped most of the last batch. */
  private void sift() {
    int size = partials.size();
    node.completeWithBests(partials.batch);
    walk.pairs += depth > 0 ? size : 0;
    int failed = checksFirst ? check() : 0;
    if (!walk.takesAll) {
      bound();
    }
    failed += checksFirst ? 0 : check();
    checksFirst = 2 * failed > size;
    walk.failed += failed;
  }

  /** Drops the partials that fail a check, and returns how many did. */
  private int check() {
    int before = partials.size();
    for (Evaluator check : walk.join.checks[depth]) {
      partials.filter(check);
    }
    return before - partials.size();
  }

  /** Drops the partials whose bound the cut rejects. */
  private void bound() {
    Batch batch = partials.batch;
    branch.bounds(batch, partials.ranks);
    long floor = cut.floor();
    long ceiling = last && branch.isMonotone() ? cut.ceiling() : Long.MAX_VALUE;
    double weightFloor = walk.weightFloor();
    for (int i = 0; i < batch.size(); i++) {
      long rank = partials.ranks[i];
      partials.keep[i] = rank == floor ? isWanted(i) : isWithin(rank, floor, ceiling);
      if (partials.weights[i] < weightFloor) {
        partials.keep[i] = false;
      }
    }
    partials.compact();
  }

  @SuppressWarnings("ShortCircuitBoolean") // The outcome is too random for a branch.
  private static boolean isWithin(long rank, long floor, long ceiling) {
    return rank > floor & rank <= ceiling;
  }

  /** Whether the cut, as it is now, wants anything under one of the partials. */
  final boolean isWanted(int index) {
    long rank = partials.ranks[index];
    if (rank != cut.floor()) {
      return rank > cut.floor();
    }
    int[] tuple = partials.batch.get(index, scratch);
    return cut.judge(rank, tuple, walk.join.settled[depth]) == Verdict.OPEN;
  }
}
