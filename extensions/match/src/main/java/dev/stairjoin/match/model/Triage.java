package dev.stairjoin.match.model;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Turns probabilities into advice. */
final class Triage {
  private Triage() {}

  /** The one partner that a record may have in a duplicate-free source. */
  private record Seat(int record, int source) {}

  /**
   * A pair's usefulness is the chance that a verdict changes what is done with it. Merges that
   * claim one seat all go to review, unless a verdict has filled it.
   */
  static List<ScoredPair> of(
      Records records,
      boolean uniqueSources,
      SortedMap<Pair, Double> probabilities,
      Map<Pair, Boolean> verdicts,
      Bands bands) {
    Multiset<Seat> claims = HashMultiset.create();
    probabilities.forEach(
        (pair, probability) -> {
          if (uniqueSources && verdicts.getOrDefault(pair, probability >= bands.mergeFrom())) {
            claims.addAll(seats(records, pair));
          }
        });
    List<ScoredPair> pairs = new ArrayList<>();
    probabilities.forEach(
        (pair, probability) -> {
          Boolean same = verdicts.get(pair);
          Advice advice = bands.advise(probability);
          if (same != null) {
            pairs.add(new ScoredPair(pair, probability, same ? Advice.MERGE : Advice.REJECT, 0));
          } else if (advice != Advice.MERGE) {
            pairs.add(new ScoredPair(pair, probability, advice, probability));
          } else if (seats(records, pair).stream().anyMatch(seat -> claims.count(seat) > 1)) {
            pairs.add(new ScoredPair(pair, probability, Advice.ASK, probability));
          } else {
            pairs.add(new ScoredPair(pair, probability, advice, 1 - probability));
          }
        });
    return pairs;
  }

  private static List<Seat> seats(Records records, Pair pair) {
    return List.of(
        new Seat(pair.left(), records.source(pair.right())),
        new Seat(pair.right(), records.source(pair.left())));
  }
}
