package dev.stairjoin.core.lineage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes a probability by taking its formula apart, after Olteanu, Huang and Koch, "Approximate
 * Confidence Computation in Probabilistic Databases".
 *
 * <p>Independent ORs and ANDs are split for free, which solves every read-once formula. What stays
 * entangled is split into the cases of one event, which counts as work. When the work is spent, the
 * open cases contribute their {@link Bounds}.
 *
 * <p>No clause of a formula here contains another.
 */
final class Expansion {
  /** Keeps the recursion well within a thread's stack. */
  private static final int MAX_DEPTH = 500;

  /** The work that a case analysis costs beside its literals. */
  private static final int CASE_WORK = 32;

  /** The memory for splitting a formula, its parts included, as a multiple of its own. */
  private static final int WORK_SPACE = 4;

  /** The memo stops growing at this fraction of the budget, as other threads have theirs. */
  private static final int MEMO_SHARE = 64;

  private static final int MEMO_ENTRY_BYTES = 80;

  private final LineageBudget budget;
  private final Runnable poll;
  private final Map<Dnf, Bounds> memo = new HashMap<>();
  private long work;
  private long memoBytes;
  private long stackBytes;

  /** The peak of the two above, so that the shared budget is seldom touched. */
  private long charged;

  private Expansion(long work, LineageBudget budget, Runnable poll) {
    this.work = work;
    this.budget = budget;
    this.poll = poll;
  }

  static Bounds solve(Dnf dnf, long work, LineageBudget budget, Runnable poll) {
    Expansion expansion = new Expansion(work, budget, poll);
    try {
      return expansion.solve(dnf, 0);
    } finally {
      if (expansion.charged > 0) {
        budget.release(expansion.charged);
      }
    }
  }

  private Bounds solve(Dnf dnf, int depth) {
    if (dnf.clauses() <= 1) {
      return Bounds.exact(dnf.clauses() == 0 ? 0 : dnf.weight(0));
    }
    int[] counts = dnf.occurrences();
    int common = 0;
    for (int count : counts) {
      common += count == dnf.clauses() ? 1 : 0;
    }
    if (dnf.size() - common * dnf.clauses() == dnf.events() - common) {
      return Bounds.exact(star(dnf, counts));
    }
    if (depth >= MAX_DEPTH) {
      return Bounds.of(dnf);
    }
    long bytes = WORK_SPACE * dnf.bytes();
    stackBytes += bytes;
    account();
    Bounds bounds = common > 0 ? factorCommon(dnf, counts, depth) : split(dnf, counts, depth);
    stackBytes -= bytes;
    return bounds;
  }

  /** Solves the commonest shape in place: each event is in all clauses, or in just one. */
  private static double star(Dnf dnf, int[] counts) {
    AnyOf any = new AnyOf();
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      double own = 1;
      for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
        own *= counts[dnf.event(i)] == 1 ? dnf.probability(dnf.event(i)) : 1;
      }
      any.add(own);
    }
    return commonWeight(dnf, counts) * any.value();
  }

  private static double commonWeight(Dnf dnf, int[] counts) {
    double product = 1;
    for (int i = dnf.start(0); i < dnf.end(0); i++) {
      product *= counts[dnf.event(i)] == dnf.clauses() ? dnf.probability(dnf.event(i)) : 1;
    }
    return product;
  }

  private Bounds factorCommon(Dnf dnf, int[] counts, int depth) {
    int[] others = Indexes.where(dnf.events(), event -> counts[event] < dnf.clauses());
    Dnf rest = dnf.select(Indexes.all(dnf.clauses()), others, new int[dnf.events()]);
    return Bounds.exact(commonWeight(dnf, counts)).and(solve(rest, depth + 1));
  }

  private Bounds split(Dnf dnf, int[] counts, int depth) {
    List<Dnf> terms = Independence.terms(dnf);
    if (!terms.isEmpty()) {
      AnyOf low = new AnyOf();
      AnyOf high = new AnyOf();
      for (Dnf term : terms) {
        Bounds bounds = solve(term, depth + 1);
        low.add(bounds.low());
        high.add(bounds.high());
      }
      return new Bounds(low.value(), Math.max(low.value(), high.value()));
    }
    Bounds known = memo.isEmpty() ? null : memo.get(dnf);
    if (known != null) {
      return known;
    }
    List<Dnf> factors = Independence.factors(dnf, counts);
    if (factors.isEmpty()) {
      return work > 0 ? cases(dnf, pivot(counts), depth) : Bounds.of(dnf);
    }
    Bounds product = Bounds.exact(1);
    for (Dnf factor : factors) {
      product = product.and(solve(factor, depth + 1));
    }
    return product;
  }

  /** Returns a most frequent event; the middle one of several, which tends to halve a chain. */
  private static int pivot(int[] counts) {
    int most = 0;
    for (int count : counts) {
      most = Math.max(most, count);
    }
    int top = most;
    int[] tied = Indexes.where(counts.length, event -> counts[event] == top);
    return tied[tied.length / 2];
  }

  /** Shannon expansion. The likelier case goes first, as it gains most from the work left. */
  private Bounds cases(Dnf dnf, int event, int depth) {
    poll.run();
    work -= dnf.size() + CASE_WORK;
    double p = dnf.probability(event);
    boolean likelier = p >= 0.5;
    Bounds bounds = solve(given(dnf, event, likelier), depth + 1);
    if (p > 0 && p < 1) {
      Bounds other = solve(given(dnf, event, !likelier), depth + 1);
      bounds = likelier ? bounds.mix(p, other) : other.mix(p, bounds);
    }
    if (memoBytes < budget.limit() / MEMO_SHARE) {
      memoBytes += dnf.bytes() + MEMO_ENTRY_BYTES;
      account();
      memo.put(dnf, bounds);
    }
    return bounds;
  }

  private static Dnf given(Dnf dnf, int event, boolean holds) {
    if (!holds) {
      return dnf.select(Indexes.where(dnf.clauses(), clause -> !dnf.contains(clause, event)));
    }
    int[] all = Indexes.all(dnf.clauses());
    int[] others = Indexes.where(dnf.events(), other -> other != event);
    Dnf shortened = dnf.select(all, others, new int[dnf.events()]);
    int[] needed = Redundancy.unabsorbed(shortened, all);
    return needed.length == all.length ? shortened : shortened.select(needed);
  }

  private void account() {
    long more = stackBytes + memoBytes - charged;
    if (more > 0) {
      budget.charge(more);
      charged += more;
    }
  }
}
