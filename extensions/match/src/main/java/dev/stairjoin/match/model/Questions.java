package dev.stairjoin.match.model;

import java.util.Comparator;
import java.util.List;

/** Chooses the pairs to put to reviewers. */
public final class Questions {
  private static final Comparator<ScoredPair> MOST_USEFUL_FIRST =
      Comparator.comparingDouble(ScoredPair::usefulness).reversed().thenComparing(ScoredPair::pair);

  /** A pair that is asked waits unmerged, which is too high a price for a smaller doubt. */
  private static final double LEAST_USEFUL = 0.01;

  private Questions() {}

  /** Returns the unsure pairs, the most useful first. */
  public static List<ScoredPair> unsure(List<ScoredPair> pairs) {
    return pairs.stream()
        .filter(pair -> pair.advice() == Advice.ASK)
        .sorted(MOST_USEFUL_FIRST)
        .toList();
  }

  /**
   * Returns at most {@code budget} pairs, the most useful first. What the unsure pairs leave of the
   * budget goes to the least certain of the others, which may have the advice to merge or reject.
   */
  public static List<ScoredPair> mostUseful(List<ScoredPair> pairs, int budget) {
    return pairs.stream()
        .filter(pair -> pair.usefulness() >= LEAST_USEFUL)
        .sorted(MOST_USEFUL_FIRST)
        .limit(budget)
        .toList();
  }
}
