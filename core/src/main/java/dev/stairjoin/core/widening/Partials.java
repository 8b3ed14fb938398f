package dev.stairjoin.core.widening;

import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;

/** A batch of tuples at one level of a walk, with the bound and the weight of each. */
final class Partials {
  /** Small enough for the first-level cache, and for the cut to stay fresh. */
  private static final int LARGEST = 512;

  final Batch batch;
  long[] ranks = new long[0];
  double[] weights = new double[0];

  /** Scratch space for saying which tuples {@link #compact} keeps. */
  boolean[] keep = new boolean[0];

  Partials(int width) {
    batch = new Batch(width, 0);
  }

  int size() {
    return batch.size();
  }

  /** Makes room for new tuples and returns how many. Batches start small, while the cut is low. */
  int renew() {
    if (ranks.length < LARGEST) {
      allocate(Math.max(16, 2 * ranks.length));
    }
    batch.resize(ranks.length);
    return ranks.length;
  }

  private void allocate(int capacity) {
    ranks = new long[capacity];
    weights = new double[capacity];
    keep = new boolean[capacity];
  }

  /** Replaces the tuples by those of another level. */
  void copy(Partials other) {
    int size = other.size();
    if (ranks.length < size) {
      allocate(other.ranks.length);
    }
    batch.resize(size);
    System.arraycopy(other.batch.cells(), 0, batch.cells(), 0, size * batch.width());
    System.arraycopy(other.weights, 0, weights, 0, size);
  }

  /** Keeps the tuples that pass a test. */
  void filter(Evaluator test) {
    test.tests(batch, keep);
    compact();
  }

  void compact() {
    int size = batch.size();
    int kept = 0;
    while (kept < size && keep[kept]) {
      kept++;
    }
    int[] cells = batch.cells();
    int width = batch.width();
    for (int i = kept; i < size; i++) {
      // While few are kept this branch is predictable, and otherwise copying all is cheaper.
      if (kept <= i / 8 && !keep[i]) {
        continue;
      }
      Batch.copy(cells, i * width, cells, kept * width, width);
      ranks[kept] = ranks[i];
      weights[kept] = weights[i];
      kept += keep[i] ? 1 : 0;
    }
    batch.resize(kept);
  }
}
