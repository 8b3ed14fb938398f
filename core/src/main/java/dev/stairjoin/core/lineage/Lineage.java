package dev.stairjoin.core.lineage;

import dev.stairjoin.core.column.LongSort;
import dev.stairjoin.core.column.SortKeys;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Why an answer exists: an OR of derivations, each an AND of events. Immutable.
 *
 * <p>An event is an id with a probability, which must be the same wherever the id occurs; NaN is
 * unknown. No clause contains another and their order is canonical, so lineages that mean the same
 * are equal, however they were built.
 */
public final class Lineage {
  public static final Lineage TRUE = constant(new int[] {0, 0});
  public static final Lineage FALSE = constant(new int[] {0});

  private static final int OVERHEAD_BYTES = 40;
  private static final int[] ONE_CLAUSE = {0, 1};
  private static final int[] ONE_LITERAL = {0};

  /** The id of each event of {@link #dnf}, ascending. */
  private final long[] ids;

  private final Dnf dnf;

  Lineage(long[] ids, Dnf dnf) {
    this.ids = ids;
    this.dnf = dnf;
  }

  private static Lineage constant(int[] starts) {
    return new Lineage(new long[0], new Dnf(new double[0], starts, new int[0]));
  }

  /** Returns the lineage of one event. It is charged to no budget. */
  public static Lineage of(long event, double p) {
    return new Lineage(new long[] {event}, new Dnf(new double[] {p}, ONE_CLAUSE, ONE_LITERAL));
  }

  /** Multiplies two lineages out. The budget refuses a product that is too large beforehand. */
  public static Lineage and(Lineage a, Lineage b, LineageBudget budget) {
    if (a.isFalse() || b.isTrue() || a.equals(b)) {
      return a;
    }
    if (b.isFalse() || a.isTrue()) {
      return b;
    }
    ClauseBuffer buffer = new ClauseBuffer(budget);
    try {
      buffer.reserve((long) a.dnf.size() * b.clauses() + (long) b.dnf.size() * a.clauses());
      for (int i = 0; i < a.clauses(); i++) {
        for (int j = 0; j < b.clauses(); j++) {
          a.copyClause(i, buffer);
          b.copyClause(j, buffer);
          buffer.endClause();
        }
      }
      return buffer.reduce();
    } finally {
      buffer.clear();
    }
  }

  public boolean isTrue() {
    return clauses() == 1 && ids.length == 0;
  }

  public boolean isFalse() {
    return clauses() == 0;
  }

  /** Returns the number of derivations. */
  public int clauses() {
    return dnf.clauses();
  }

  /** Returns the memory held, which is what building it left charged to the budget. */
  public long bytes() {
    return ids.length == 0 ? 0 : OVERHEAD_BYTES + 8L * ids.length + dnf.bytes();
  }

  /** Returns text such as {@code (a AND b) OR c OR ... (7 more)}, likeliest derivation first. */
  public String describe(LongFunction<String> names, int maxClauses) {
    if (ids.length == 0) {
      return isTrue() ? "TRUE" : "FALSE";
    }
    int[] order = Indexes.all(clauses());
    long[] keys = new long[order.length];
    // Stable sorts, so that equally likely derivations go by their first events.
    for (int place = 1; place >= 0; place--) {
      for (int i = 0; i < order.length; i++) {
        keys[i] = -dnf.event(Math.min(dnf.start(order[i]) + place, dnf.end(order[i]) - 1));
      }
      LongSort.descending(keys, order, 0, order.length);
    }
    for (int i = 0; i < order.length; i++) {
      double weight = dnf.weight(order[i]);
      keys[i] = SortKeys.of(Double.isNaN(weight) ? -1 : weight);
    }
    LongSort.descending(keys, order, 0, order.length);
    StringJoiner text = new StringJoiner(" OR ");
    for (int i = 0; i < Math.min(maxClauses, order.length); i++) {
      text.add(describeClause(order[i], names));
    }
    if (order.length > maxClauses) {
      text.add(String.format(Locale.ROOT, "... (%,d more)", order.length - maxClauses));
    }
    return text.toString();
  }

  private String describeClause(int clause, LongFunction<String> names) {
    StringJoiner text = new StringJoiner(" AND ");
    for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
      text.add(names.apply(ids[dnf.event(i)]));
    }
    return clauses() > 1 && dnf.width(clause) > 1 ? "(" + text + ")" : text.toString();
  }

  Dnf dnf() {
    return dnf;
  }

  /** Returns a hash that is the same in every run, from which this lineage's samples are seeded. */
  long fingerprint() {
    long hash = dnf.hashCode();
    for (long id : ids) {
      hash = Indexes.mix(hash, id);
    }
    return hash;
  }

  private void copyClause(int clause, ClauseBuffer buffer) {
    for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
      buffer.add(ids[dnf.event(i)], dnf.probability(dnf.event(i)));
    }
  }

  private void copyTo(ClauseBuffer buffer) {
    buffer.reserve(dnf.size());
    for (int clause = 0; clause < clauses(); clause++) {
      copyClause(clause, buffer);
      buffer.endClause();
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Lineage that && Arrays.equals(ids, that.ids) && dnf.equals(that.dnf);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint());
  }

  @Override
  public String toString() {
    return describe(id -> "#" + id, 20);
  }

  /** Collects the derivations of one answer, on one thread. */
  public static final class Builder {
    /** From this many literals on, repeats are worth removing before the buffer grows. */
    private static final int COMPACT_FROM = 1 << 16;

    private final LineageBudget budget;
    private final ClauseBuffer buffer;
    private boolean certain;
    private long compactFrom = COMPACT_FROM;

    public Builder(LineageBudget budget) {
      this.budget = budget;
      this.buffer = new ClauseBuffer(budget);
    }

    /** Adds every derivation of a lineage. */
    public Builder or(Lineage lineage) {
      certain |= lineage.isTrue();
      if (!certain) {
        compactIfFull(lineage.dnf.size());
        lineage.copyTo(buffer);
      }
      return this;
    }

    /**
     * Adds the AND of the first {@code count} events, in which a repeat counts once. The arrays are
     * neither kept nor changed.
     */
    public Builder addClause(long[] events, double[] probabilities, int count) {
      certain |= count == 0;
      if (!certain) {
        compactIfFull(count);
        buffer.reserve(count);
        for (int i = 0; i < count; i++) {
          buffer.add(events[i], probabilities[i]);
        }
        buffer.endClause();
      }
      return this;
    }

    /** Returns the OR of all that was added, and leaves this builder empty for another answer. */
    public Lineage build() {
      Lineage lineage = certain ? TRUE : buffer.size() == 0 ? FALSE : buffer.reduce();
      buffer.clear();
      certain = false;
      compactFrom = COMPACT_FROM;
      return lineage;
    }

    /** Keeps a join that repeats a few derivations many times from filling the budget. */
    private void compactIfFull(int literals) {
      if (buffer.size() >= compactFrom && !buffer.hasRoom(literals)) {
        Lineage reduced = build();
        reduced.copyTo(buffer);
        budget.release(reduced.bytes());
        compactFrom = Math.max(COMPACT_FROM, 8L * buffer.size());
      }
    }
  }
}
