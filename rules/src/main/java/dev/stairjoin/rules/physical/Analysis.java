package dev.stairjoin.rules.physical;

import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.Profile.Counter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gathers the work done by the ranked joins of one execution, if its data context offers one. */
public final class Analysis {
  /** The name under which a data context offers it. */
  public static final String VARIABLE = "stairjoin.analysis";

  private final Map<JoinRunner, Entry> joins = new LinkedHashMap<>();

  private record Entry(String title, List<String> inputs, Profile profile) {}

  synchronized Profile profile(JoinRunner join, String title, List<String> inputs) {
    return joins.computeIfAbsent(
            join, unused -> new Entry(title, inputs, new Profile(inputs.size())))
        .profile;
  }

  /** Returns a paragraph for each join that ran. */
  public synchronized String report() {
    StringBuilder text = new StringBuilder();
    for (Entry join : joins.values()) {
      Profile profile = join.profile;
      text.append(join.title).append(":\n");
      for (int i = 0; i < join.inputs.size(); i++) {
        long read = profile.rowsRead(i);
        long available = profile.rowsAvailable(i);
        text.append(
            String.format(
                Locale.ROOT,
                "  %s: rows read %d of %d (%.2f%%)\n",
                join.inputs.get(i),
                read,
                available,
                100.0 * read / Math.max(1, available)));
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
    return text.toString();
  }
}
