package dev.stairjoin.match.compare;

import dev.stairjoin.match.record.Words;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.jspecify.annotations.Nullable;

/**
 * Compares the model codes within two names. One character of a code may be all that tells two
 * products apart, while its hyphens and spaces mean nothing.
 */
final class CodeGauge implements Gauge {
  private static final LongestCommonSubsequence COMMON = new LongestCommonSubsequence();

  /** A number with a unit, such as 1080p or 375watt, which many products share. */
  private static final Pattern MEASURE =
      Pattern.compile("\\d{1,4}(\\D{0,3}|inch|watts?|volts?|ports?|pack|piece|[mg]bps)");

  /** The least levels of codes that differ in letters alone, and of one that is part of another. */
  private static final int SAME_DIGITS = 1;

  private static final int SHORTENED = 3;

  private static final int SHORTEST = 4;
  private static final int LONGEST = 30;
  private static final String[] NO_CODES = {};

  private final Sheet sheet;
  private final int name;
  private final String[][] codes;

  CodeGauge(Sheet sheet, int name) {
    this.sheet = sheet;
    this.name = name;
    codes = new String[sheet.size()][];
    Arrays.setAll(codes, this::codes);
  }

  private String[] codes(int row) {
    if (Word.DIGITS.matchesNoneOf(sheet.phrase(name, row).joined)) {
      return NO_CODES;
    }
    return Words.chunks(sheet.text(name, row)).stream()
        .filter(chunk -> chunk.length() >= SHORTEST && chunk.length() <= LONGEST)
        .filter(chunk -> Word.DIGITS.matchesAnyOf(chunk) && !MEASURE.matcher(chunk).matches())
        .distinct()
        .limit(8)
        .toArray(String[]::new);
  }

  @Override
  public @Nullable Likeness compare(int one, int other) {
    double level = level(one, other);
    return level < 0 ? null : new Likeness(level, 0);
  }

  boolean hasCode(int row) {
    return codes[row].length > 0;
  }

  /** Returns whether the numbers would only repeat or blur what the codes say. */
  boolean explainsNumbers(int one, int other) {
    double level = level(one, other);
    return level >= Likeness.NEAR || (level >= SAME_DIGITS && level < SHORTENED);
  }

  private double level(int one, int other) {
    double best = Math.max(found(one, other), found(other, one));
    // One supplier writes a code in one way, so there even a suffix makes another product.
    boolean differ = best < Likeness.EQUAL && hasCode(one) && hasCode(other);
    if (differ && sheet.shareSupplier(one, other)) {
      return Math.min(best, SAME_DIGITS);
    }
    // A series may be shared while the codes of its members differ in a character or two.
    for (String code : codes[one]) {
      for (String theirs : codes[other]) {
        if (best > SHORTENED
            && code.length() == theirs.length()
            && !sheet.phrase(name, other).joined.contains(code)
            && !sheet.phrase(name, one).joined.contains(theirs)
            && Word.edits(code, theirs) <= 2) {
          return level(code, theirs);
        }
      }
    }
    return best;
  }

  /** Returns how well any code of a row is found in another, or -1 if that shows nothing. */
  private double found(int row, int other) {
    double best = -1;
    for (String code : codes[row]) {
      boolean extended = false;
      for (String theirs : codes[other]) {
        extended |= theirs.contains(code) && theirs.length() > code.length();
        best = Math.max(best, level(code, theirs));
      }
      for (int f = 0; f < sheet.fields().size() && !extended; f++) {
        if (sheet.phrase(f, other).joined.contains(code)) {
          best = Math.max(best, Likeness.NEAR + 0.5);
        }
      }
    }
    return best;
  }

  private static double level(String one, String other) {
    if (one.equals(other)) {
      return Likeness.EQUAL;
    }
    double common = COMMON.apply(one, other);
    double longer = Math.max(one.length(), other.length());
    // A suffix for the colour or the market is often left off.
    if (common == Math.min(one.length(), other.length())) {
      return SHORTENED + (one.contains(other) || other.contains(one) ? 2 * common / longer : 0);
    }
    boolean sameDigits = Word.DIGITS.retainFrom(one).equals(Word.DIGITS.retainFrom(other));
    return (sameDigits ? SAME_DIGITS : 0) + common / longer;
  }
}
