package dev.stairjoin.match.compare;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.jspecify.annotations.Nullable;

/** The comparisons that take a few lines each. */
final class Gauges {
  private static final JaroWinklerSimilarity JARO_WINKLER = new JaroWinklerSimilarity();
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d[\\d., ]{0,30}?)(?:[.,](\\d\\d?))?(?![\\d.,])");

  /** About as many values are one slip away from a given one, as a logarithm. */
  private static final double SLIPS = 3;

  private Gauges() {}

  /** Compares values in which every character counts, such as phone numbers. */
  static Gauge exact(Sheet sheet, int field, boolean slips) {
    return (one, other) -> {
      Phrase first = sheet.phrase(field, one);
      Phrase second = sheet.phrase(field, other);
      if (first.isEmpty() || second.isEmpty()) {
        return null;
      }
      double surprise = sheet.surprise(Math.max(first.count, second.count));
      if (first.joined.equals(second.joined)) {
        return new Likeness(Likeness.EQUAL, surprise);
      }
      int length = Math.min(first.joined.length(), second.joined.length());
      if (!slips || length < 4) {
        return Likeness.NONE;
      }
      boolean shortened =
          length >= 7
              && (first.joined.endsWith(second.joined) || second.joined.endsWith(first.joined));
      int edits = shortened ? 0 : Word.edits(first.joined, second.joined);
      return edits > (length >= 7 ? 2 : 1) ? Likeness.NONE : slipped(edits, surprise);
    };
  }

  /** Compares dates. One part that is wrong outright counts as two slips. */
  static Gauge birthDate(Sheet sheet, int field) {
    Gauge digits = exact(sheet, field, true);
    return (one, other) -> {
      Likeness likeness = digits.compare(one, other);
      Phrase first = sheet.phrase(field, one);
      Phrase second = sheet.phrase(field, other);
      return Likeness.NONE.equals(likeness) && differInOnePart(first.joined, second.joined)
          ? slipped(2, sheet.surprise(Math.max(first.count, second.count)))
          : likeness;
    };
  }

  /** Takes dates as {@link Spelling} writes them: the year, and then day and month in any order. */
  private static boolean differInOnePart(String one, String other) {
    if (one.length() != 8 || other.length() != 8) {
      return false;
    }
    List<String> theirs = List.of(other.substring(4, 6), other.substring(6));
    return one.startsWith(other.substring(0, 4))
        ? theirs.contains(one.substring(4, 6)) || theirs.contains(one.substring(6))
        : one.endsWith(other.substring(4));
  }

  private static Likeness slipped(int edits, double surprise) {
    return near(Likeness.NEAR - 1.5 * edits + (edits == 0 ? 0 : 0.5), surprise, SLIPS * edits);
  }

  /** Compares given or family names. If {@code twin} is the other kind, they may be swapped. */
  static Gauge personName(Sheet sheet, int field, int twin) {
    return (one, other) -> {
      Likeness straight = personName(sheet, sheet.phrase(field, one), sheet.phrase(field, other));
      if (twin < 0 || level(straight) == Likeness.EQUAL) {
        return straight;
      }
      Likeness crossed = personName(sheet, sheet.phrase(field, one), sheet.phrase(twin, other));
      Likeness back = personName(sheet, sheet.phrase(twin, one), sheet.phrase(field, other));
      double kept =
          level(straight)
              + level(personName(sheet, sheet.phrase(twin, one), sheet.phrase(twin, other)));
      if (level(crossed) + level(back) <= kept + 2) {
        return straight;
      }
      // Either half of a swap may be the given name, so one field takes the worse and one the
      // better.
      return (level(crossed) < level(back)) == (field < twin) ? crossed : back;
    };
  }

  private static double level(@Nullable Likeness likeness) {
    return Likeness.level(likeness, 1);
  }

  private static @Nullable Likeness personName(Sheet sheet, Phrase first, Phrase second) {
    if (first.isEmpty() || second.isEmpty()) {
      return null;
    }
    double surprise = sheet.surprise(Math.max(first.count, second.count));
    if (first.joined.equals(second.joined)) {
      return new Likeness(Likeness.EQUAL, surprise);
    }
    int length = Math.min(first.joined.length(), second.joined.length());
    if (first.joined.startsWith(second.joined) || second.joined.startsWith(first.joined)) {
      return length == 1
          ? new Likeness(4, Math.min(surprise, SLIPS))
          : near(Likeness.NEAR, surprise, 1);
    }
    int edits = Word.edits(first.joined, second.joined);
    if (edits == 1 || first.has(second.joined) || second.has(first.joined)) {
      return near(length > 4 ? Likeness.NEAR : 4, surprise, 1);
    }
    double spelling = JARO_WINKLER.apply(first.joined, second.joined);
    double level = Math.max(edits == 2 && length > 4 ? 3 : 0, Math.min(4, 20 * (spelling - 0.72)));
    return level <= 0 ? Likeness.NONE : near(level, surprise * level / 4, 2);
  }

  private static Likeness near(double level, double surprise, double less) {
    return new Likeness(level, Math.max(0, surprise - less));
  }

  /** Compares prices and the like by their ratio. Zero stands for unknown. */
  static Gauge amount(Sheet sheet, int field) {
    double[] amounts =
        IntStream.range(0, sheet.size()).mapToDouble(r -> amount(sheet.text(field, r))).toArray();
    return (one, other) -> {
      if (amounts[one] == 0 || amounts[other] == 0) {
        return null;
      }
      double ratio =
          Math.min(amounts[one], amounts[other]) / Math.max(amounts[one], amounts[other]);
      return new Likeness(ratio == 1 ? Likeness.EQUAL : Likeness.NEAR * ratio * ratio, 0);
    };
  }

  /** A point or comma before one or two last digits is the decimal mark. Any other groups. */
  private static double amount(String text) {
    Matcher number = AMOUNT.matcher(text);
    if (!number.find()) {
      return 0;
    }
    String fraction = number.group(2) == null ? "0" : number.group(2);
    Double value = Doubles.tryParse(Word.DIGITS.retainFrom(number.group(1)) + "." + fraction);
    return value == null ? 0 : value;
  }

  /** Compares all the words of some fields at once, wherever each stands. */
  static Gauge wording(Sheet sheet, int[] fields) {
    Vectors vectors =
        new Vectors(
            sheet,
            row ->
                Arrays.stream(fields)
                    .flatMap(
                        f ->
                            Arrays.stream(sheet.phrase(f, row).words)
                                .mapToInt(word -> word.text.hashCode())));
    return (one, other) -> new Likeness(Likeness.EQUAL * Math.sqrt(vectors.cosine(one, other)), 0);
  }
}
