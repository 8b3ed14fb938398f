package dev.stairjoin.storage;

import dev.stairjoin.storage.Cell.Evidence;
import java.time.LocalDate;
import java.time.Month;
import java.time.chrono.IsoChronology;

/**
 * Reads one field as a date with a four-digit year, and perhaps a time of day. It is a scanner, as
 * a list of {@code DateTimeFormatter}s is slow to start and would be tried in turn on each value.
 */
final class Dates {
  static final long DAY_MILLIS = 86_400_000;

  private static final String[] MONTHS = {
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december"
  };

  private final char[] text;
  private final int end;
  private int at;

  Dates(char[] text, int from, int to) {
    this.text = text;
    this.at = from;
    this.end = to;
  }

  boolean read(boolean dayFirst, Cell cell) {
    if (!readDate(dayFirst, cell)) {
      return false;
    }
    cell.wide = at < end;
    return at == end || ((skip(' ') || skip('T')) && readTime(cell));
  }

  private boolean readDate(boolean dayFirst, Cell cell) {
    int leadingMonth = monthName();
    if (leadingMonth > 0) {
      int day = skip(' ') ? number(1, 2) : -1;
      skip(',');
      return skip(' ') && set(number(4, 4), leadingMonth, day, cell);
    }
    boolean yearFirst = Numbers.skipDigits(text, at, end) == at + 4;
    int first = yearFirst ? number(4, 4) : number(1, 2);
    char separator = at < end ? text[at++] : '\0';
    if ("-/. ".indexOf(separator) < 0) {
      return false;
    }
    int named = monthName();
    int second = named > 0 ? named : number(1, 2);
    if (!skip(separator) || (separator == ' ' && named == 0)) {
      return false;
    }
    if (yearFirst) {
      return set(first, second, number(1, 2), cell);
    }
    int year = number(4, 4);
    if (named > 0 || (separator == '.' && dayFirst)) {
      return set(year, second, first, cell);
    }
    if (first != second) {
      cell.evidence = Math.max(first, second) > 12 ? Evidence.PROOF : Evidence.DOUBT;
    }
    return dayFirst ? set(year, second, first, cell) : set(year, first, second, cell);
  }

  private boolean readTime(Cell cell) {
    int hour = number(1, 2);
    int minute = skip(':') ? number(2, 2) : -1;
    boolean hasSeconds = skip(':');
    int second = hasSeconds ? number(2, 2) : 0;
    int millis = hasSeconds && skip('.') ? fraction() : 0;
    skip(' ');
    boolean afternoon = Cell.spells(text, at, end, "pm");
    if (afternoon || Cell.spells(text, at, end, "am")) {
      hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
      at = end;
    }
    skip('Z');
    cell.whole += ((hour * 60L + minute) * 60 + second) * 1000 + millis;
    return at == end
        && (hour | minute | second | millis) >= 0
        && hour < 24
        && minute < 60
        && second < 60;
  }

  /** Returns milliseconds, or -1 if they cannot hold the fraction exactly. */
  private int fraction() {
    int stop = Numbers.skipDigits(text, at, end);
    int millis = 0;
    for (int i = 0; i < 3; i++) {
      millis = millis * 10 + (at < stop ? text[at++] - '0' : 0);
    }
    while (at < stop && text[at] == '0') {
      at++;
    }
    return at == stop ? millis : -1;
  }

  private static boolean set(int year, int month, int day, Cell cell) {
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(IsoChronology.INSTANCE.isLeapYear(year))) {
      return false;
    }
    cell.whole = LocalDate.of(year, month, day).toEpochDay() * DAY_MILLIS;
    return true;
  }

  /** Consumes an English month, whole or in three letters, and returns its number, or else 0. */
  private int monthName() {
    int stop = at;
    while (stop < end && Character.isLetter(text[stop])) {
      stop++;
    }
    for (int month = 0; month < MONTHS.length && stop > at; month++) {
      if (Cell.spells(
          text, at, stop, stop - at == 3 ? MONTHS[month].substring(0, 3) : MONTHS[month])) {
        at = stop;
        return month + 1;
      }
    }
    return 0;
  }

  /** Consumes digits and returns their value, or -1 if there are too few or too many. */
  private int number(int fewest, int most) {
    int stop = Numbers.skipDigits(text, at, end);
    if (stop - at < fewest || stop - at > most) {
      return -1;
    }
    int value = 0;
    for (; at < stop; at++) {
      value = value * 10 + (text[at] - '0');
    }
    return value;
  }

  private boolean skip(char expected) {
    boolean found = at < end && text[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
