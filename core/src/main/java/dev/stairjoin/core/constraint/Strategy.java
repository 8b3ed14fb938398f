package dev.stairjoin.core.constraint;

import java.util.Locale;

/** How a ranked join deals with its constraints. Every strategy gives the exact answer. */
public enum Strategy {
  /** Tests them on complete results, like any other predicate. */
  FILTER,
  /** Filters, but sizes the prefixes from the share of results that are seen to pass. */
  PROBABILISTIC,
  /** Prunes rows and partial results that cannot pass, or cannot be among the best. */
  DETERMINISTIC,
  /** Probabilistic for as long as filtering costs less than pruning would, then deterministic. */
  ADAPTIVE;

  /** The name in settings and plans. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
