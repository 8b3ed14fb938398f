package dev.stairjoin.core.join;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The work that a ranked join did, as EXPLAIN ANALYZE reports it. */
public final class Profile {
  private final long[] read;
  private final long[] available;
  private final long[] counts = new long[Counter.values().length];
  private final Set<String> notes = new LinkedHashSet<>();
  private final @Nullable Trace trace;

  /** What is counted for the join as a whole. */
  public enum Counter {
    /** Combinations of rows from two or more inputs that were looked at. */
    PAIRS("pairs tested"),
    /** Rounds of widening, or blocks visited. */
    STEPS("steps"),
    /** The parts into which rounds were split to fit in memory. */
    PASSES("passes"),
    /** Results that waited in a temporary file. */
    SPILLED("results spilled"),
    /** Scores looked up to measure the stair, which read no row. */
    LOOKUPS("score lookups"),
    /** Lookups of a row's partners in an index. */
    PROBES("probes"),
    /** In each round, the rows that no partner can make pass the constraints. */
    PRUNED_DIRECTLY("rows pruned directly"),
    /** In each round, the rows to which k others are at least as good. */
    SUBSUMED("rows pruned by subsumption"),
    /** Partial results that no completion can make pass. */
    ABANDONED("partial results pruned"),
    /** Partners passed over because one that dominates them fails. */
    DOMINATED("pairs pruned by dominance"),
    /** Rounds whose depth came from an estimate of how many results pass. */
    ESTIMATES("rounds sized by estimate"),
    /** The most results held at once. */
    PEAK_BUFFER("peak buffer");

    private final String label;

    Counter(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    /** Whether zero is worth reporting. */
    public boolean isAlwaysShown() {
      return this == PAIRS || this == PROBES || this == PEAK_BUFFER;
    }
  }

  public Profile(int sources) {
    this(sources, null);
  }

  public Profile(int sources, @Nullable Trace trace) {
    this.trace = trace;
    read = new long[sources];
    available = new long[sources];
  }

  /** What follows the run step by step, or null if nobody asked for that. */
  public @Nullable Trace trace() {
    return trace;
  }

  public synchronized void opened(int source, long rows) {
    available[source] = Math.max(available[source], rows);
  }

  /** Records that the best {@code rows} rows of an input are read. Widening keeps what it reads. */
  public synchronized void reached(int source, long rows) {
    read[source] = Math.max(read[source], rows);
  }

  /** Records more reads. A block algorithm pays for a row each time it comes back to it. */
  public synchronized void addReads(int source, long rows) {
    read[source] += rows;
  }

  @SuppressWarnings("EnumOrdinal")
  public synchronized void add(Counter counter, long count) {
    int i = counter.ordinal();
    counts[i] = counter == Counter.PEAK_BUFFER ? Math.max(counts[i], count) : counts[i] + count;
  }

  public synchronized void note(String note) {
    notes.add(note);
  }

  public synchronized long rowsRead(int source) {
    return read[source];
  }

  public synchronized long rowsAvailable(int source) {
    return available[source];
  }

  @SuppressWarnings("EnumOrdinal")
  public synchronized long count(Counter counter) {
    return counts[counter.ordinal()];
  }

  public synchronized List<String> notes() {
    return List.copyOf(notes);
  }
}
