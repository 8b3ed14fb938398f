package dev.stairjoin.match.consensus;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * What the votes say, by the method of Dawid and Skene.
 *
 * @param confidences for each pair with a vote, the probability that its records are the same
 * @param reviewers the reliability of each reviewer, by name
 */
public record Consensus<K>(Map<K, Double> confidences, Map<String, Reliability> reviewers) {
  /**
   * Estimates confidences and reliabilities together. The order of the votes does not matter.
   *
   * @param votes at most one for each reviewer and pair
   * @param prior the matcher's probability for a pair
   */
  public static <K> Consensus<K> of(Collection<Vote<K>> votes, ToDoubleFunction<K> prior) {
    Map<K, Double> confidences = new HashMap<>();
    Map<String, Reliability> reviewers = new TreeMap<>();
    for (int round = 0; round < 20; round++) {
      Map<K, Double> odds = new HashMap<>();
      for (Vote<K> vote : List.copyOf(votes)) {
        Reliability r = reviewers.getOrDefault(vote.reviewer(), new Reliability(0.9, 0.9, 0));
        double p = Math.max(0.01, Math.min(0.99, prior.applyAsDouble(vote.pair())));
        double ratio =
            vote.same()
                ? r.sensitivity() / (1 - r.specificity())
                : (1 - r.sensitivity()) / r.specificity();
        odds.put(vote.pair(), odds.getOrDefault(vote.pair(), p / (1 - p)) * ratio);
      }
      odds.forEach((pair, o) -> confidences.put(pair, o / (1 + o)));
      Map<String, double[]> counts = new HashMap<>();
      for (Vote<K> vote : votes) {
        double[] c = counts.computeIfAbsent(vote.reviewer(), k -> new double[] {9, 1, 9, 1, 0});
        double same = confidences.getOrDefault(vote.pair(), 0.0);
        c[vote.same() ? 0 : 1] += same;
        c[vote.same() ? 3 : 2] += 1 - same;
        c[4]++;
      }
      counts.forEach(
          (name, c) ->
              reviewers.put(
                  name, new Reliability(c[0] / (c[0] + c[1]), c[2] / (c[2] + c[3]), (int) c[4])));
    }
    return new Consensus<>(confidences, reviewers);
  }
}
