package dev.stairjoin.core.lineage;

/**
 * The samples of one formula, drawn in rounds of growing size, and the interval that they support.
 *
 * <p>An interval holds the rates q with {@code n * KL(hits / n, q) <= ln(2 / d)}. That is
 * Chernoff's bound, which narrows with the variance. Round r takes {@code d = delta / (r (r + 1))};
 * these sum to delta, so the intervals of all rounds hold together, and may be used to stop.
 */
final class Simulation {
  private static final int FIRST_WORDS = 4;

  /** Samples double up to here; later rounds add a quarter, so that the last wastes little. */
  private static final int DOUBLING_WORDS = 64;

  private final Dnf dnf;
  private final long seed;
  private final double logDelta;
  private int rounds;
  private long words;
  private long hits;
  private double scale;

  Simulation(Dnf dnf, long seed, double logDelta) {
    this.dnf = dnf;
    this.seed = seed;
    this.logDelta = logDelta;
  }

  void drawRound(LineageBudget budget, Runnable poll) {
    long more = words < DOUBLING_WORDS ? Math.max(FIRST_WORDS, words) : words / 4;
    budget.charge(Sampler.bytes(dnf));
    try {
      Sampler sampler = new Sampler(dnf, Indexes.mix(seed, ++rounds));
      hits += sampler.hits(more, poll);
      words += more;
      scale = sampler.scale();
    } finally {
      budget.release(Sampler.bytes(dnf));
    }
  }

  long samples() {
    return words * Long.SIZE;
  }

  double estimate() {
    return scale * hits / (double) samples();
  }

  double low() {
    return scale * (1 - highestRate(samples() - hits));
  }

  double high() {
    return scale * highestRate(hits);
  }

  /** Bisects for the highest rate that so many successes leave credible, erring upward. */
  private double highestRate(long successes) {
    double samples = (double) samples();
    double rate = successes / samples;
    double allowed = (StrictMath.log(2.0 * rounds * (rounds + 1)) - logDelta) / samples;
    double inside = rate;
    // Pinsker's inequality gives a start that is already close.
    double outside = Math.min(1, rate + Math.sqrt(allowed / 2));
    while (outside - inside > (outside - rate) / 128 && Math.nextUp(inside) < outside) {
      double middle = (inside + outside) / 2;
      if (entropy(rate, middle) + entropy(1 - rate, 1 - middle) > allowed) {
        outside = middle;
      } else {
        inside = middle;
      }
    }
    return outside;
  }

  private static double entropy(double p, double q) {
    return p == 0 ? 0 : p * StrictMath.log(p / q);
  }
}
