package dev.stairjoin.core.widening;

/**
 * The first level. Its rows are cut into stripes, which the walks that share a join take in turn.
 */
final class RootLevel extends Level {
  /** A prime above any number of stripes, so that multiplying by it permutes them. */
  private static final long SCATTER = 2654435761L;

  private final int stripe;
  private final int stripes;
  private final int walks;
  private int turn;

  RootLevel(Walk walk, int index, int walks) {
    super(walk, 0);
    this.walks = walks;
    boolean whole = walks == 1 && !walk.join.scattered;
    stripe = Math.max(1, whole ? node.size() : Math.min(512, node.size() / (128 * walks)));
    stripes = (node.size() + stripe - 1) / stripe;
    turn = index;
  }

  @Override
  boolean nextGroup(boolean mayWork) {
    if (turn >= stripes) {
      return false;
    }
    place = stripe * (walk.join.scattered ? (int) (turn * SCATTER % stripes) : turn);
    end = place + Math.min(stripe, node.size() - place);
    turn += walks;
    skipReturned();
    return true;
  }

  @Override
  void closed() {
    if (!walk.join.scattered) {
      turn = stripes;
    }
  }
}
