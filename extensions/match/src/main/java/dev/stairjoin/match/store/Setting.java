package dev.stairjoin.match.store;

import java.util.List;

/** The named values of a store. */
public enum Setting {
  /** Changes with each run of {@code match}. Record numbers hold within one run. */
  RUN,
  UNIQUE_SOURCES,
  /** The columns to compare, as a JSON array. */
  ON,
  ANSWERS,
  AGREE,
  /** A digest of the verdicts on which the scores were trained. */
  LEARNED,
  /** The port in the reviewers' links. */
  PORT;

  public String get(Transaction transaction, String fallback) {
    List<String> found =
        transaction.texts("SELECT value FROM stairjoin_settings WHERE name = ?", this);
    return found.isEmpty() ? fallback : found.get(0);
  }

  public int get(Transaction transaction, int fallback) {
    return Integer.parseInt(get(transaction, String.valueOf(fallback)));
  }

  public void set(Transaction transaction, Object value) {
    transaction.update(
        "INSERT INTO stairjoin_settings VALUES (?, ?)"
            + " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        this,
        value.toString());
  }
}
