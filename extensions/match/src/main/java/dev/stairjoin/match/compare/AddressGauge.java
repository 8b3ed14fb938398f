package dev.stairjoin.match.compare;

import dev.stairjoin.match.record.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares addresses by their words, and then minds the house number and the town. */
final class AddressGauge implements Gauge {
  /** What is left of the level of two addresses with different house numbers. */
  private static final double OTHER_HOUSE = 0.5;

  /** A level that speaks neither for nor against a pair. */
  private static final double UNDECIDED = 3;

  /** A house number of so many digits seldom recurs on the same street of another town. */
  private static final int TELLING_DIGITS = 3;

  private final Sheet sheet;
  private final int field;
  private final Gauge words;
  private final Gauge towns;
  private final List<Gauge> witnesses;

  AddressGauge(Sheet sheet, int field) {
    this.sheet = sheet;
    this.field = field;
    words = new PhraseGauge(sheet, field);
    int town = sheet.find(Kind.TOWN);
    towns = town < 0 ? (one, other) -> null : new PhraseGauge(sheet, town);
    witnesses =
        IntStream.of(sheet.find(Kind.POSTCODE), sheet.find(Kind.PHONE))
            .filter(f -> f >= 0)
            .mapToObj(f -> Gauges.exact(sheet, f, false))
            .toList();
  }

  @Override
  public @Nullable Likeness compare(int one, int other) {
    Likeness likeness = words.compare(one, other);
    if (likeness == null) {
      return null;
    }
    String first = houseNumber(one);
    String second = houseNumber(other);
    if (likeness.level() < Likeness.EQUAL && lacks(other, first) && lacks(one, second)) {
      return new Likeness(OTHER_HOUSE * likeness.level(), likeness.surprise());
    }
    // Every town has its 1 High Street.
    boolean ordinary = Math.min(first.length(), second.length()) < TELLING_DIGITS;
    return likeness.level() > UNDECIDED && ordinary && areInOtherTowns(one, other)
        ? new Likeness(UNDECIDED, likeness.surprise())
        : likeness;
  }

  /** A postcode or a phone in common shows that two names are for one town. */
  private boolean areInOtherTowns(int one, int other) {
    return Likeness.level(towns.compare(one, other), Likeness.EQUAL) < UNDECIDED
        && witnesses.stream().allMatch(gauge -> Likeness.level(gauge.compare(one, other), 0) == 0);
  }

  /** Returns the digits of the first word that has any, so that 12a is 12. */
  private String houseNumber(int row) {
    for (Word word : sheet.phrase(field, row).words) {
      if (word.hasDigit) {
        return Word.DIGITS.retainFrom(word.text);
      }
    }
    return "";
  }

  private boolean lacks(int row, String number) {
    return !number.isEmpty()
        && !number.equals(houseNumber(row))
        && !sheet.phrase(field, row).has(number);
  }
}
