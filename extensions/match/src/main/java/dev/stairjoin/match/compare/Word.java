package dev.stairjoin.match.compare;

import com.google.common.base.CharMatcher;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** A word of one field, with the number of distinct records that have it there. */
final class Word {
  static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  private static final DamerauLevenshteinDistance TWO_EDITS = new DamerauLevenshteinDistance(2);

  /** Longer words are not checked for slips, which takes time for each letter. */
  private static final int LONGEST = 64;

  final String text;
  final boolean hasDigit;

  /** A bit for each letter, which rules most pairs of words out at once. */
  private final long letters;

  int count;

  /** How much the word tells records apart. */
  float weight;

  Word(String text) {
    this.text = text;
    hasDigit = DIGITS.matchesAnyOf(text);
    letters = text.chars().mapToLong(c -> 1L << (c % 61)).reduce(0, (a, b) -> a | b);
  }

  /** Returns 1 for this word, less for a slip or an abbreviation, and 0 for any other. */
  double resemblance(Word other) {
    if (text.equals(other.text)) {
      return 1;
    }
    if (hasDigit || other.hasDigit) {
      return 0;
    }
    int length = Math.max(text.length(), other.text.length());
    if (length >= 4 && Long.bitCount(letters ^ other.letters) <= 4) {
      int edits = edits(text, other.text);
      if (edits == 1 || (edits == 2 && length >= 7)) {
        return 1 - (edits + 0.2) / length;
      }
    }
    return abbreviates(text, other.text) || abbreviates(other.text, text) ? 0.8 : 0;
  }

  /** Returns the edits between two texts, where a swap is one, or 3 for any more than 2. */
  static int edits(String one, String other) {
    if (Math.abs(one.length() - other.length()) > 2 || one.length() > LONGEST) {
      return 3;
    }
    int edits = TWO_EDITS.apply(one, other);
    return edits < 0 ? 3 : edits;
  }

  /** Accepts a start, as Ave of Avenue, or a contraction without vowels, as Rd of Road. */
  private static boolean abbreviates(String brief, String full) {
    if (brief.length() >= full.length() || brief.charAt(0) != full.charAt(0)) {
      return false;
    }
    if (full.startsWith(brief)) {
      return true;
    }
    int at = 0;
    for (int i = 1; i < brief.length() && at >= 0; i++) {
      at = "aeiou".indexOf(brief.charAt(i)) >= 0 ? -1 : full.indexOf(brief.charAt(i), at + 1);
    }
    return at >= 0;
  }
}
