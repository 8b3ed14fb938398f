package dev.stairjoin.match.consensus;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * What the votes say, by the method of Dawid and Skene (1979): expectation maximization finds the
 * pairs' confidences and the reviewers' error rates together.
 *
 * @param confidences for each pair with a vote, the probability that its records are the same
 * @param reviewers the reliability of each reviewer, by name
 */
public record Consensus<K>(Map<K, Double> confidences, Map<String, Reliability> reviewers) {
  private static final int ROUNDS = 30;

  /** Each reviewer starts with this accuracy, as if shown on {@link #TRUST} pairs of each kind. */
  private static final double ACCURACY = 0.9;

  private static final double TRUST = 10;

  /** The matcher is never taken as surer than this, so that reviewers can always overrule it. */
  private static final double DOUBT = 0.01;

  /**
   * Estimates confidences and reliabilities together. The order of the votes does not matter.
   *
   * @param votes at most one for each reviewer and pair
   * @param prior the matcher's probability for a pair
   */
  public static <K> Consensus<K> of(Collection<Vote<K>> votes, ToDoubleFunction<K> prior) {
    Map<K, Ballot<K>> ballots = new HashMap<>();
    for (Vote<K> vote : votes) {
      ballots
          .computeIfAbsent(vote.pair(), pair -> new Ballot<>(prior.applyAsDouble(pair)))
          .add(vote);
    }
    Map<String, Reliability> reviewers = Map.of();
    for (int round = 0; round < ROUNDS; round++) {
      Map<String, Tally> tallies = new HashMap<>();
      for (Ballot<K> ballot : ballots.values()) {
        double same = ballot.confidence(reviewers);
        for (Vote<K> vote : ballot.votes) {
          tallies.computeIfAbsent(vote.reviewer(), name -> new Tally()).add(vote.same(), same);
        }
      }
      reviewers = new TreeMap<>();
      for (Map.Entry<String, Tally> tally : tallies.entrySet()) {
        reviewers.put(tally.getKey(), tally.getValue().reliability());
      }
    }
    Map<K, Double> confidences = new HashMap<>();
    for (Map.Entry<K, Ballot<K>> ballot : ballots.entrySet()) {
      confidences.put(ballot.getKey(), ballot.getValue().confidence(reviewers));
    }
    return new Consensus<>(
        Collections.unmodifiableMap(confidences), Collections.unmodifiableMap(reviewers));
  }

  /** The votes on one pair, by reviewer. */
  private static final class Ballot<K> {
    private static final Reliability NEWCOMER = new Reliability(ACCURACY, ACCURACY, 0);

    private final double priorLogOdds;
    private final List<Vote<K>> votes = new ArrayList<>();

    Ballot(double prior) {
      double bounded = Math.max(DOUBT, Math.min(1 - DOUBT, prior));
      priorLogOdds = Math.log(bounded / (1 - bounded));
    }

    void add(Vote<K> vote) {
      votes.add(vote);
      votes.sort(Comparator.comparing(Vote::reviewer));
    }

    double confidence(Map<String, Reliability> reviewers) {
      double logOdds = priorLogOdds;
      for (Vote<K> vote : votes) {
        Reliability reviewer = reviewers.getOrDefault(vote.reviewer(), NEWCOMER);
        logOdds +=
            Math.log(
                vote.same()
                    ? reviewer.sensitivity() / (1 - reviewer.specificity())
                    : (1 - reviewer.sensitivity()) / reviewer.specificity());
      }
      return 1 / (1 + Math.exp(-logOdds));
    }
  }

  /** One reviewer's expected counts, in fixed point so that sums ignore the order of the pairs. */
  private static final class Tally {
    private static final long ONE = 1L << 30;

    private int votes;
    private long same;
    private long rightOnSame;
    private long rightOnDifferent;

    void add(boolean saidSame, double confidence) {
      long share = Math.round(confidence * ONE);
      votes++;
      same += share;
      rightOnSame += saidSame ? share : 0;
      rightOnDifferent += saidSame ? 0 : ONE - share;
    }

    Reliability reliability() {
      return new Reliability(
          rate(rightOnSame, same), rate(rightOnDifferent, votes * ONE - same), votes);
    }

    private static double rate(long right, long all) {
      return ((double) right / ONE + TRUST * ACCURACY) / ((double) all / ONE + TRUST);
    }
  }
}
