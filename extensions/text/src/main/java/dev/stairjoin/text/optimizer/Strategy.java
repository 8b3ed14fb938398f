package dev.stairjoin.text.optimizer;

import java.util.Locale;

/** A way to choose the documents that the extractor is called on. */
public enum Strategy {
  /** Every document, in random order. */
  SCAN,
  /** The documents that pass a classifier, which is trained during the run. */
  FILTERED_SCAN,
  /** The documents that a search for the tuples found so far returns. */
  SET_EXPANSION,
  /** The documents that learned queries return. */
  QUERY_GENERATION;

  /** The spelling in SQL, such as {@code filtered_scan}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
