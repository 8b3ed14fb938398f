package dev.stairjoin.core.lineage;

/** An interval that is certain to hold a probability, up to rounding. Exact if it is a point. */
record Bounds(double low, double high) {
  static Bounds exact(double value) {
    return new Bounds(value, value);
  }

  /** Rounding can make the ends of a tight interval cross. */
  private static Bounds between(double low, double high) {
    return new Bounds(low, Math.max(low, high));
  }

  boolean isExact() {
    return low == high;
  }

  /** Returns the bounds of an AND with an independent formula. */
  Bounds and(Bounds other) {
    return new Bounds(low * other.low, high * other.high);
  }

  /** Returns the bounds of a formula that is this one with probability p, and else the other. */
  Bounds mix(double p, Bounds other) {
    return between(other.low + p * (low - other.low), other.high + p * (high - other.high));
  }

  /** Bounds a formula over independent events, in linear time. */
  static Bounds of(Dnf dnf) {
    return dnf.size() == 0 ? exact(dnf.clauses()) : between(disjointClauses(dnf), grouped(dnf));
  }

  /** The likeliest clause, and every later one that shares no event with those before. */
  private static double disjointClauses(Dnf dnf) {
    int best = 0;
    double bestWeight = 0;
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      double weight = dnf.weight(clause);
      if (weight > bestWeight) {
        best = clause;
        bestWeight = weight;
      }
    }
    boolean[] taken = new boolean[dnf.events()];
    AnyOf any = new AnyOf();
    for (int turn = -1; turn < dnf.clauses(); turn++) {
      int clause = turn < 0 ? best : turn;
      boolean free = true;
      for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
        free &= !taken[dnf.event(i)];
      }
      if (free) {
        for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
          taken[dnf.event(i)] = true;
        }
        any.add(dnf.weight(clause));
      }
    }
    return any.value();
  }

  /**
   * Factors from each clause its most shared event, and takes all else as independent. Monotone
   * formulas are positively correlated (Harris's inequality), so that can only raise an OR.
   */
  private static double grouped(Dnf dnf) {
    int[] counts = dnf.occurrences();
    AnyOf[] rests = new AnyOf[dnf.events()];
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      int shared = dnf.event(dnf.start(clause));
      double rest = 1;
      for (int i = dnf.start(clause) + 1; i < dnf.end(clause); i++) {
        int event = dnf.event(i);
        boolean better = counts[event] > counts[shared];
        rest *= dnf.probability(better ? shared : event);
        shared = better ? event : shared;
      }
      if (rests[shared] == null) {
        rests[shared] = new AnyOf();
      }
      rests[shared].add(rest);
    }
    AnyOf any = new AnyOf();
    for (int event = 0; event < rests.length; event++) {
      if (rests[event] != null) {
        any.add(dnf.probability(event) * rests[event].value());
      }
    }
    return any.value();
  }

  /**
   * Bounds a formula whatever the correlation of its events. From below, by the best clause's
   * Fréchet bound. From above, by a set of events that meets every clause: the weakest of each, or
   * one that all share.
   */
  static Bounds underAnyCorrelation(Dnf dnf) {
    if (dnf.size() == 0) {
      return exact(dnf.clauses());
    }
    double low = 0;
    double cover = 0;
    boolean[] covering = new boolean[dnf.events()];
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      int weakest = dnf.event(dnf.start(clause));
      double doubt = 0;
      boolean covered = covering[weakest];
      for (int i = dnf.start(clause) + 1; i < dnf.end(clause); i++) {
        int event = dnf.event(i);
        doubt += 1 - Math.max(dnf.probability(event), dnf.probability(weakest));
        weakest = dnf.probability(event) < dnf.probability(weakest) ? event : weakest;
        covered |= covering[event];
      }
      low = Math.max(low, dnf.probability(weakest) - doubt);
      if (!covered) {
        covering[weakest] = true;
        cover += dnf.probability(weakest);
      }
    }
    double high = Math.min(1, cover);
    int[] counts = dnf.occurrences();
    for (int event = 0; event < counts.length; event++) {
      if (counts[event] == dnf.clauses()) {
        high = Math.min(high, dnf.probability(event));
      }
    }
    return between(low, high);
  }
}
