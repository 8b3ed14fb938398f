package dev.stairjoin.core.lineage;

import java.util.SplittableRandom;

/**
 * Draws possible worlds of a formula, 64 at a time: bit {@code i} of an event's word says whether
 * it holds in world {@code i}. The formula's probability is {@link #scale} times the chance of a
 * hit.
 *
 * <p>With W the sum of the clauses' probabilities, Karp and Luby's estimator picks a clause by its
 * probability, makes it hold, and hits if no earlier clause holds. Its variance is P(W - P),
 * against P(1 - P) for counting the worlds in which any clause holds, so it is used when W is below
 * 1.
 */
final class Sampler {
  /** Words between two polls, times the formula's size. */
  private static final int POLL_WORK = 1 << 18;

  private final Dnf dnf;
  private final SplittableRandom random;
  private final double[] cumulativeWeights;
  private final long[] worlds;

  /** For each clause, the worlds for which it was picked. */
  private final long[] picked;

  Sampler(Dnf dnf, long seed) {
    this.dnf = dnf;
    this.random = new SplittableRandom(seed);
    this.cumulativeWeights = new double[dnf.clauses()];
    this.worlds = new long[dnf.events()];
    this.picked = new long[dnf.clauses()];
    double sum = 0;
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      sum += dnf.weight(clause);
      cumulativeWeights[clause] = sum;
    }
  }

  static long bytes(Dnf dnf) {
    return 16L * dnf.clauses() + 8L * dnf.events();
  }

  double scale() {
    return Math.min(1, cumulativeWeights[dnf.clauses() - 1]);
  }

  /** Returns the hits among {@code 64 * words} samples. */
  long hits(long words, Runnable poll) {
    boolean karpLuby = scale() < 1;
    int pollEvery = Math.max(1, POLL_WORK / dnf.size());
    long hits = 0;
    for (long word = 1; word <= words; word++) {
      if (word % pollEvery == 0) {
        poll.run();
      }
      for (int event = 0; event < worlds.length; event++) {
        worlds[event] = draw(dnf.probability(event));
      }
      hits += Long.bitCount(karpLuby ? pickedClauseIsFirst() : anyClauseHolds());
    }
    return hits;
  }

  /** Compares 64 uniform numbers with p a binary digit at a time, until each has differed. */
  private long draw(double p) {
    if (p >= 1) {
      return -1L;
    }
    long below = 0;
    long tied = -1L;
    for (long digits = (long) (p * 0x1p63) << 1; tied != 0 && digits != 0; digits <<= 1) {
      long differing = tied & random.nextLong();
      below |= differing & (digits >> 63);
      tied ^= differing;
    }
    return below;
  }

  private long anyClauseHolds() {
    long any = 0;
    for (int clause = 0; clause < dnf.clauses() && any != -1L; clause++) {
      any |= holds(clause);
    }
    return any;
  }

  private long pickedClauseIsFirst() {
    for (long world = 1; world != 0; world <<= 1) {
      int clause = pick();
      picked[clause] |= world;
      for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
        worlds[dnf.event(i)] |= world;
      }
    }
    long hits = 0;
    long earlier = 0;
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      hits |= picked[clause] & ~earlier;
      earlier |= holds(clause);
      picked[clause] = 0;
    }
    return hits;
  }

  private int pick() {
    double target = random.nextDouble() * scale();
    int clause = 0;
    for (int span = dnf.clauses(); span > 1; span -= span / 2) {
      clause += cumulativeWeights[clause + span / 2 - 1] <= target ? span / 2 : 0;
    }
    return clause;
  }

  private long holds(int clause) {
    long all = -1L;
    for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
      all &= worlds[dnf.event(i)];
    }
    return all;
  }
}
