package dev.stairjoin.rules.lineage;

import java.util.List;

/**
 * What a {@link ConfidenceMerge} computes. Its input starts with the keys, and so does its output.
 *
 * @param factors what each input row needs, all together
 * @param disjoint whether no two input rows depend on the same base row
 */
public record Merging(Kind kind, int keys, List<Factor> factors, boolean disjoint) {
  /** Which rows are merged, and what follows the keys in the output. */
  public enum Kind {
    /** Rows with equal keys. The confidence, its lower and upper bound, and the lineage follow. */
    GROUPS,
    /** As {@link #GROUPS}, but each row stays by itself. */
    ROWS,
    /** Independent rows with equal keys. In input and output, only a probability follows. */
    INDEPENDENT
  }

  static Merging independent(int keys) {
    return new Merging(Kind.INDEPENDENT, keys, List.of(), true);
  }

  public int confidenceColumn() {
    return keys;
  }

  public int lineageColumn() {
    return keys + 3;
  }
}
