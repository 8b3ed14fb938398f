package dev.stairjoin.rules.physical;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.Profile.Counter;
import dev.stairjoin.core.join.Stair;
import dev.stairjoin.core.join.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Gathers the work done by the ranked joins of one execution, if its data context offers one. */
public final class Analysis {
  /** The name under which a data context offers it. */
  public static final String VARIABLE = "stairjoin.analysis";

  private final Map<JoinRunner, Entry> joins = new LinkedHashMap<>();

  private final Map<Object, Tally> tallies = new LinkedHashMap<>();

  private final boolean traced;

  /** The stair of a join, and the names of its two inputs. */
  public record Picture(List<String> inputs, Stair stair) {}

  private record Entry(String title, List<String> inputs, Profile profile) {}

  private record Tally(String title, Map<String, Long> counts) {}

  public Analysis() {
    this(false);
  }

  /** Creates an analysis that, if {@code traced}, can also give a {@link #picture}. */
  public Analysis(boolean traced) {
    this.traced = traced;
  }

  /** Returns what the one join that ran did, or throws why that cannot be drawn. */
  public synchronized Picture picture() {
    if (joins.size() != 1) {
      throw new StairjoinException(
          "A picture needs exactly one ranked join, but %s ran. EXPLAIN ANALYZE shows a query's joins, or why it has none"
              .formatted(joins.isEmpty() ? "none" : joins.size()));
    }
    Entry join = joins.values().iterator().next();
    return new Picture(join.inputs, Objects.requireNonNull(join.profile.trace()).stair());
  }

  synchronized Profile profile(JoinRunner join, String title, List<String> inputs) {
    return joins.computeIfAbsent(
            join,
            unused ->
                new Entry(title, inputs, new Profile(inputs.size(), traced ? new Trace() : null)))
        .profile;
  }

  /** Adds to the counters of an operator that is not a join. */
  public synchronized void count(Object operator, String title, Map<String, Long> counts) {
    Tally tally =
        tallies.computeIfAbsent(operator, unused -> new Tally(title, new LinkedHashMap<>()));
    counts.forEach((label, count) -> tally.counts.merge(label, count, Long::sum));
  }

  /** Returns a paragraph for each join or merge that ran. */
  public synchronized String report() {
    StringBuilder text = new StringBuilder();
    for (Entry join : joins.values()) {
      Profile profile = join.profile;
      text.append(join.title).append(":\n");
      for (int i = 0; i < join.inputs.size(); i++) {
        long read = profile.rowsRead(i);
        long available = profile.rowsAvailable(i);
        text.append("  ").append(join.inputs.get(i)).append(": rows read ").append(read);
        if (available > 0 || read == 0) { // A database may not know how many rows it has.
          double share = 100.0 * read / Math.max(1, available);
          text.append(String.format(Locale.ROOT, " of %d (%.2f%%)", available, share));
        }
        text.append('\n');
      }
      for (Counter counter : Counter.values()) {
        if (counter.isAlwaysShown() || profile.count(counter) > 0) {
          text.append("  ")
              .append(counter.label())
              .append(": ")
              .append(profile.count(counter))
              .append('\n');
        }
      }
      profile.notes().forEach(note -> text.append("  ").append(note).append('\n'));
    }
    for (Tally tally : tallies.values()) {
      text.append(tally.title).append(":\n");
      tally.counts.forEach((label, count) -> text.append("  " + label + ": " + count + "\n"));
    }
    return text.toString();
  }
}
