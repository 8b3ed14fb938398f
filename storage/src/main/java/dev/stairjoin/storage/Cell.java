package dev.stairjoin.storage;

/** What one field means under a {@link Reading}. Reused from field to field. */
final class Cell {
  /** An integer, 0 or 1 for a boolean, or a date or time in milliseconds since 1970. */
  long whole;

  /** The value of a number that {@link #wide} says is no integer. */
  double real;

  /** Whether it needs the wider type: DOUBLE for a number, TIMESTAMP for a date. */
  boolean wide;

  Evidence evidence = Evidence.NONE;

  /** What a value says about the choice between a reading and its rival. */
  enum Evidence {
    /** Both take it to mean the same, as with {@code 12} or {@code 2024-01-31}. */
    NONE,
    /** They take it to mean different things, as with {@code 1,234} or {@code 01/02/2024}. */
    DOUBT,
    /** The rival cannot read it, as with {@code 0.5} or {@code 31/01/2024}. */
    PROOF
  }

  /** Returns whether a range of text is a lower-case ASCII word, in any letter case. */
  static boolean spells(char[] text, int from, int to, String word) {
    if (to - from != word.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if (Character.toLowerCase(text[i]) != word.charAt(i - from)) {
        return false;
      }
    }
    return true;
  }
}
