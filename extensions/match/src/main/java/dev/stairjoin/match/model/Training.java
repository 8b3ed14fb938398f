package dev.stairjoin.match.model;

import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import java.util.function.IntToDoubleFunction;

/**
 * Fits the model by expectation maximization. Pairs within a source and pairs across sources each
 * have a {@link Mixture}, since one supplier writes its own records alike.
 *
 * <p>Duplicate-free sources are nearly as good as labels: once a record has a partner, its other
 * candidates are known look-alikes. Without that rule the data say less, so training stops sooner
 * and stays closer to the expectations.
 */
final class Training {
  private record Plan(int rounds, int sweepsInRound, double growth) {}

  private static final Plan UNIQUE = new Plan(10, 5, 5);
  private static final Plan OPEN = new Plan(3, 0, 2);
  private static final int LAST_SWEEPS = 15;

  /** The first guess at the share of records that have a duplicate. */
  private static final double DUPLICATED = 0.5;

  /** The first guess at the look-alikes of each cause for each duplicate. */
  private static final double LOOKALIKES = 0.4;

  /** Sources that are to be linked with others mostly have few duplicates of their own. */
  private static final double LOOKALIKES_WITHIN = 4;

  private static final double LEAST_FREE = 0.002;
  private static final double ASSUMED_FREE_PAIRS = 5;

  private final Evidence evidence;
  private final boolean uniqueSources;
  private final Plan plan;
  private final Mixture within;
  private final Mixture across;

  Training(Records records, Evidence evidence, boolean uniqueSources) {
    this.evidence = evidence;
    this.uniqueSources = uniqueSources;
    plan = uniqueSources ? UNIQUE : OPEN;
    double size = records.size();
    double inner = 0;
    double largest = 0;
    for (Source source : records.sources()) {
      double count = source.entries().size();
      inner += count * (count - 1) / 2;
      largest = Math.max(largest, count);
    }
    within =
        mixture(size / 2, inner, records.sources().size() > 1 ? LOOKALIKES_WITHIN : LOOKALIKES);
    across = mixture(size - largest, size * (size - 1) / 2 - inner, LOOKALIKES);
  }

  private Mixture mixture(double partners, double pairs, double lookalikes) {
    return new Mixture(
        evidence, DUPLICATED * Math.max(1, partners), Math.max(1, pairs), lookalikes, plan.growth);
  }

  /** Returns a pair's log-odds on its own, under the model as it stands. */
  double logOdds(int pair) {
    return mixture(pair).logOdds(pair);
  }

  /** Trains, and returns the probability of each pair. */
  IntToDoubleFunction fit(Verdicts verdicts) {
    Rivalry rivalry = new Rivalry(evidence, verdicts, uniqueSources);
    double lift = 0;
    for (int round = 0; round < plan.rounds; round++) {
      weigh(rivalry, lift, pair -> 0, plan.sweepsInRound);
      lift = learn(rivalry);
    }
    weigh(rivalry, lift, pair -> 0, LAST_SWEEPS);
    if (verdicts.pairs().length > 0) {
      weigh(rivalry, lift, new Correction(evidence, verdicts, rivalry::logOdds)::of, LAST_SWEEPS);
    }
    return rivalry::probability;
  }

  private void weigh(Rivalry rivalry, double lift, IntToDoubleFunction correction, int sweeps) {
    for (int pair = 0; pair < evidence.size(); pair++) {
      rivalry.setLogOdds(pair, logOdds(pair) + lift + correction.applyAsDouble(pair));
    }
    rivalry.settle(sweeps);
  }

  /**
   * Returns what to add to all log-odds. The mixture counts every look-alike, but rivalry already
   * rules out those with a record that is taken. Where nearly all are, the few left belong
   * together.
   */
  private double learn(Rivalry rivalry) {
    double others = ASSUMED_FREE_PAIRS;
    double free = ASSUMED_FREE_PAIRS;
    for (int pair = 0; pair < evidence.size(); pair++) {
      double same = rivalry.belief(pair);
      mixture(pair).observe(pair, same);
      others += 1 - same;
      free += (1 - same) * rivalry.bothFree(pair);
    }
    within.learn();
    across.learn();
    return -Math.log(Math.max(LEAST_FREE, free / others));
  }

  private Mixture mixture(int pair) {
    return evidence.isWithinSource(pair) ? within : across;
  }
}
