package dev.stairjoin.match.model;

import dev.stairjoin.match.compare.Sheet;
import dev.stairjoin.match.record.Pair;
import java.util.BitSet;
import java.util.Map;

/** The reviewers' verdicts, by the places of their pairs in some evidence. */
final class Verdicts {
  private final BitSet decided = new BitSet();
  private final BitSet same = new BitSet();

  /** The evidence must have each pair. */
  Verdicts(Evidence evidence, Map<Pair, Boolean> verdicts) {
    Sheet sheet = evidence.sheet();
    verdicts.forEach(
        (pair, verdict) -> {
          int place = evidence.find(sheet.row(pair.left()), sheet.row(pair.right()));
          decided.set(place);
          same.set(place, verdict);
        });
  }

  int[] pairs() {
    return decided.stream().toArray();
  }

  boolean has(int pair) {
    return decided.get(pair);
  }

  boolean isSame(int pair) {
    return same.get(pair);
  }

  boolean isDifferent(int pair) {
    return decided.get(pair) && !same.get(pair);
  }
}
