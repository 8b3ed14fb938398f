package dev.stairjoin.text.corpus;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A condition on the strings that a text contains. Letter case is ignored, and a string may lie
 * inside a longer word, so a search never rejects a text that contains its strings as written.
 */
public sealed interface Search {
  /** Matches every text. */
  Search EVERYTHING = new All(List.of());

  static Search containing(String string) {
    return string.isEmpty() ? EVERYTHING : new Contains(Words.fold(string));
  }

  static Search allOf(List<Search> parts) {
    List<Search> kept = parts.stream().filter(part -> !part.equals(EVERYTHING)).distinct().toList();
    return kept.size() == 1 ? kept.get(0) : new All(kept);
  }

  /** With no parts, matches nothing. */
  static Search anyOf(List<Search> parts) {
    List<Search> kept = parts.stream().distinct().toList();
    if (kept.contains(EVERYTHING)) {
      return EVERYTHING;
    }
    return kept.size() == 1 ? kept.get(0) : new Any(kept);
  }

  // Not a default method, which would let this interface and its records deadlock in loading.
  boolean matches(String text);

  /** As {@link #matches}, for the result of {@link Words#fold}. */
  boolean matchesFolded(String folded);

  /** The text contains a string, which is in folded case. */
  record Contains(String string) implements Search {
    @Override
    public boolean matches(String text) {
      return matchesFolded(Words.fold(text));
    }

    @Override
    public boolean matchesFolded(String folded) {
      return folded.contains(string);
    }

    @Override
    public String toString() {
      return '"' + string + '"';
    }
  }

  /** Every part matches. */
  record All(List<Search> parts) implements Search {
    @Override
    public boolean matches(String text) {
      return parts.isEmpty() || matchesFolded(Words.fold(text));
    }

    @Override
    public boolean matchesFolded(String folded) {
      return parts.stream().allMatch(part -> part.matchesFolded(folded));
    }

    @Override
    public String toString() {
      return parts.stream().map(Search::toString).collect(Collectors.joining(" AND ", "(", ")"));
    }
  }

  /** Some part matches. */
  record Any(List<Search> parts) implements Search {
    @Override
    public boolean matches(String text) {
      return !parts.isEmpty() && matchesFolded(Words.fold(text));
    }

    @Override
    public boolean matchesFolded(String folded) {
      return parts.stream().anyMatch(part -> part.matchesFolded(folded));
    }

    @Override
    public String toString() {
      return parts.stream().map(Search::toString).collect(Collectors.joining(" OR ", "(", ")"));
    }
  }
}
