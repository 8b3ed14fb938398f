package dev.stairjoin.core.widening;

/** The first level. Walks that share a join take the stripes of its rows in turn. */
final class RootLevel extends Level {
  private final int stripe;
  private final int stride;
  private long nextStripe;

  RootLevel(Walk walk, int index, int walks) {
    super(walk, 0);
    stripe = walks == 1 ? node.size() : Math.max(1, Math.min(512, node.size() / (16 * walks)));
    stride = stripe * walks;
    nextStripe = (long) stripe * index;
  }

  @Override
  boolean nextGroup(boolean mayWork) {
    if (nextStripe >= node.size()) {
      return false;
    }
    place = (int) nextStripe;
    end = (int) Math.min(node.size(), nextStripe + stripe);
    nextStripe += stride;
    skipReturned();
    return true;
  }

  @Override
  void closed() {
    nextStripe = node.size();
  }
}
