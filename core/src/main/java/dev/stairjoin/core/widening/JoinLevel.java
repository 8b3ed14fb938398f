package dev.stairjoin.core.widening;

/** A level below the root. Its groups are the partners of the tuples that the level above keeps. */
final class JoinLevel extends Level {
  private final Level above;
  private final Sweep[] sweeps;
  private final int[] optimistic;

  /** The places of the group of each tuple above, and the next tuple to extend. */
  private int[] starts = new int[0];

  private int[] ends = new int[0];
  private int next;

  JoinLevel(Walk walk, int depth, Level above) {
    super(walk, depth);
    this.above = above;
    this.sweeps = walk.join.sweeps[depth];
    this.optimistic = parent.clone();
  }

  /** Where each row above has one partner, its best completion is that partner already. */
  @Override
  boolean extend() {
    if (!node.isUnique() || sweeps.length > 0) {
      return super.extend();
    }
    if (!above.refill()) {
      return false;
    }
    partials.copy(above.partials);
    return true;
  }

  /** Leaving the level above alone while there are tuples to finish lets the cut rise first. */
  @Override
  boolean nextGroup(boolean mayWork) {
    while (next < above.partials.size() || (mayWork && refillAbove())) {
      int index = next++;
      if (above.isWanted(index)) {
        open(index);
        return true;
      }
    }
    return false;
  }

  private boolean refillAbove() {
    next = 0;
    if (!above.refill()) {
      return false;
    }
    starts = above.partials.batch.rows(node.parent);
    ends = new int[starts.length];
    node.locate(starts, ends);
    return true;
  }

  private void open(int index) {
    above.partials.batch.get(index, parent);
    place = starts[index];
    end = ends[index];
    if (node.weights.length > 0) {
      weightAround = above.partials.weights[index] - node.weights[place];
    }
    if (above.partials.ranks[index] > walk.cut.ceiling()) {
      skipReturned();
    }
    for (Sweep sweep : sweeps) {
      int first = sweep.first(place, end, parent, optimistic);
      if (first == end && first > place) {
        walk.abandoned++;
      } else {
        walk.dominated += first - place;
      }
      place = first;
    }
  }
}
