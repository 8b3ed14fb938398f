package dev.stairjoin.core.lineage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An OR of clauses, each an AND of events that are numbered from 0.
 *
 * <p>Every event occurs in some clause, and a clause lists its events in ascending order. Events
 * have no identity beyond their number, so equal formulas have equal probabilities.
 */
final class Dnf {
  private static final int OVERHEAD_BYTES = 88;

  private final double[] probabilities;

  /** Clause {@code c} is the literals from {@code starts[c]} to just before the next start. */
  private final int[] starts;

  private final int[] literals;

  Dnf(double[] probabilities, int[] starts, int[] literals) {
    this.probabilities = probabilities;
    this.starts = starts;
    this.literals = literals;
  }

  int events() {
    return probabilities.length;
  }

  int clauses() {
    return starts.length - 1;
  }

  /** Returns the number of literals. */
  int size() {
    return starts[clauses()];
  }

  int start(int clause) {
    return starts[clause];
  }

  int end(int clause) {
    return starts[clause + 1];
  }

  int width(int clause) {
    return end(clause) - start(clause);
  }

  int event(int literal) {
    return literals[literal];
  }

  double probability(int event) {
    return probabilities[event];
  }

  /** Returns the probability that a clause holds. */
  double weight(int clause) {
    double product = 1;
    for (int i = start(clause); i < end(clause); i++) {
      product *= probabilities[literals[i]];
    }
    return product;
  }

  boolean contains(int clause, int event) {
    return Arrays.binarySearch(literals, start(clause), end(clause), event) >= 0;
  }

  boolean hasUnknown() {
    for (double probability : probabilities) {
      if (Double.isNaN(probability)) {
        return true;
      }
    }
    return false;
  }

  /** Returns in how many clauses each event occurs. */
  int[] occurrences() {
    int[] counts = new int[events()];
    for (int i = 0; i < size(); i++) {
      counts[literals[i]]++;
    }
    return counts;
  }

  /** Returns the events of some clauses, ascending, leaving out {@code except}. */
  int[] eventsOf(int[] clauses, int except) {
    boolean[] used = new boolean[events()];
    for (int clause : clauses) {
      for (int i = start(clause); i < end(clause); i++) {
        used[literals[i]] = true;
      }
    }
    return Indexes.where(events(), event -> used[event] && event != except);
  }

  /** Returns the formula of some clauses, in the order given. */
  Dnf select(int[] clauses) {
    return select(clauses, eventsOf(clauses, -1), new int[events()]);
  }

  /**
   * Returns the formula of some clauses, in which all but some events are taken as true.
   *
   * @param scratch a zero for each event, and left so; shared to keep many small selections linear
   */
  Dnf select(int[] clauses, int[] events, int[] scratch) {
    double[] kept = new double[events.length];
    for (int e = 0; e < events.length; e++) {
      kept[e] = probabilities[events[e]];
      scratch[events[e]] = e + 1;
    }
    int most = 0;
    for (int clause : clauses) {
      most += width(clause);
    }
    int[] newStarts = new int[clauses.length + 1];
    int[] newLiterals = new int[most];
    int size = 0;
    for (int c = 0; c < clauses.length; c++) {
      for (int i = start(clauses[c]); i < end(clauses[c]); i++) {
        if (scratch[literals[i]] != 0) {
          newLiterals[size++] = scratch[literals[i]] - 1;
        }
      }
      newStarts[c + 1] = size;
    }
    for (int event : events) {
      scratch[event] = 0;
    }
    return new Dnf(kept, newStarts, newLiterals);
  }

  long bytes() {
    return OVERHEAD_BYTES + 8L * events() + 4L * starts.length + 4L * literals.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Dnf that
        && Arrays.equals(starts, that.starts)
        && Arrays.equals(literals, 0, size(), that.literals, 0, size())
        && Arrays.equals(probabilities, that.probabilities);
  }

  @Override
  public int hashCode() {
    int hash = Arrays.hashCode(probabilities);
    for (int i = 0; i < size(); i++) {
      hash = 31 * hash + literals[i];
    }
    return hash;
  }
}
