package dev.stairjoin.rules.lineage;

import java.util.List;

/** One of the events that a derivation needs, given by columns of a merge's input. */
public sealed interface Factor {
  /** A base row. Where its identity is NULL, the derivation does without it. */
  record Row(Origin origin, int probability, List<Integer> identity) implements Factor {}

  /** The {@link Derivations} from an earlier merge. Where NULL, the derivation does without. */
  record Merged(int lineage) implements Factor {}
}
