package dev.stairjoin.core.column;

import java.util.Arrays;

/** Keeps track of which of some runs has the greatest key. Among equals, the earliest run wins. */
final class Tournament {
  static final int NONE = -1;

  private final int leaves;

  /** A binary tree, rooted at 1. Each node holds the winner among the leaves below it. */
  private final int[] winners;

  private final long[] keys;

  Tournament(int runs) {
    leaves = Integer.highestOneBit(2 * Math.max(1, runs) - 1);
    winners = new int[2 * leaves];
    keys = new long[2 * leaves];
    Arrays.fill(winners, NONE);
    Arrays.fill(keys, Long.MIN_VALUE);
  }

  /** Returns the winner, or {@link #NONE} if no run has a key. */
  int best() {
    return winners[1];
  }

  void set(int run, long key) {
    replay(leaves + run, run, key);
  }

  void remove(int run) {
    replay(leaves + run, NONE, Long.MIN_VALUE);
  }

  private void replay(int leaf, int run, long key) {
    winners[leaf] = run;
    keys[leaf] = key;
    for (int left = leaf & ~1; left > 0; left = (left >> 1) & ~1) {
      int winner = left + (keys[left + 1] > keys[left] ? 1 : 0);
      if (winners[left] == NONE) {
        winner = left + 1;
      }
      winners[left >> 1] = winners[winner];
      keys[left >> 1] = keys[winner];
    }
  }
}
