package dev.stairjoin.match.tracker;

import java.util.Arrays;
import java.util.Optional;

/** What a reviewer says about a pair. */
public enum Answer {
  SAME,
  DIFFERENT,
  UNSURE,
  /** Takes back the reviewer's earlier answer. */
  WITHDRAWN;

  public static Optional<Answer> parse(String text) {
    return Arrays.stream(values()).filter(a -> a.name().equalsIgnoreCase(text.strip())).findAny();
  }
}
