package dev.stairjoin.it;

import java.util.regex.Pattern;

/** What EXPLAIN ANALYZE printed. */
public record Report(String text) {
  private static final Pattern INPUT = Pattern.compile("rows read (\\d+) of (\\d+)");
  private static final Pattern PAIRS = Pattern.compile("pairs tested: (\\d+)");

  /** Whether the plan has a ranked join. */
  public boolean fired() {
    return Pattern.compile("Enumerable(TopK|Sorted|Threshold)Join").matcher(text).find();
  }

  /** Whether the plan has a ranked join, and the data let it prove its score monotone. */
  public boolean mayStopEarly() {
    return fired() && !text.contains("no early stop");
  }

  public long rowsRead() {
    return sum(INPUT, 1);
  }

  public long rowsAvailable() {
    return sum(INPUT, 2);
  }

  public long pairsTested() {
    return sum(PAIRS, 1);
  }

  /** The value of a counter that is printed only when it is not zero. */
  public long count(String label) {
    return text.contains(label + ": ") ? sum(Pattern.compile(label + ": (\\d+)"), 1) : 0;
  }

  /** Fails if no ranked join ran, because its zero would pass for saved work. */
  private long sum(Pattern pattern, int group) {
    return pattern
        .matcher(text)
        .results()
        .map(match -> Long.valueOf(match.group(group)))
        .reduce(Long::sum)
        .orElseThrow(() -> new AssertionError("No ranked join ran:\n" + text));
  }
}
