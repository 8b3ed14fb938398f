package dev.stairjoin.match.compare;

import dev.stairjoin.match.record.Kind;
import dev.stairjoin.match.record.Words;
import java.time.Month;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reduces the many ways to write a value of each kind to one list of words. */
final class Spelling {
  /** The words of a value past this many are ignored, which bounds the work on one pair. */
  private static final int MOST_WORDS = 60;

  /** A country code or a trunk prefix may stand before these last digits of a phone number. */
  private static final int PHONE_DIGITS = 9;

  private static final Pattern PHONE = Pattern.compile("\\d[-\\d/ ().]{4,40}");
  private static final Pattern SITE = Pattern.compile("(?i)^\\s*(https?://)?(www\\.)?");
  private static final Pattern ZERO_FRACTION = Pattern.compile("\\.0+$");

  /** Without it, 2.5 is one word, and 2.0 is 2. */
  private static final Pattern DECIMAL_POINT = Pattern.compile("(?<=\\d)\\.(0\\b|(?=\\d))");

  private static final Pattern TIME = Pattern.compile("[T ]\\d\\d?:.*");

  private Spelling() {}

  static List<String> words(Kind kind, String text) {
    return switch (kind) {
      case PHONE -> phone(text);
      case BIRTH_DATE, DATE -> date(text);
      case WEBSITE -> whole(SITE.matcher(text).replaceFirst(""));
      case KEY, CODE, POSTCODE, YEAR -> whole(ZERO_FRACTION.matcher(text).replaceFirst(""));
      case LATITUDE, LONGITUDE, POINT, NUMBER -> whole(text);
      case NAME -> Lexicon.withoutTrimmings(prose(text));
      default -> prose(text);
    };
  }

  private static List<String> prose(String text) {
    String plain = text.indexOf('.') < 0 ? text : DECIMAL_POINT.matcher(text).replaceAll("");
    return Words.of(plain).stream().limit(MOST_WORDS).map(Lexicon::canonical).toList();
  }

  /** Spreadsheets drop leading zeros, so they do not count. */
  private static List<String> whole(String text) {
    String joined = String.join("", Words.of(text));
    int start = 0;
    while (start < joined.length() && joined.charAt(start) == '0') {
      start++;
    }
    return start == joined.length() ? List.of() : List.of(joined.substring(start));
  }

  private static List<String> phone(String text) {
    Matcher number = PHONE.matcher(text.replace("(0)", ""));
    String digits = number.find() ? Word.DIGITS.retainFrom(number.group()) : "";
    return whole(digits.substring(Math.max(0, digits.length() - PHONE_DIGITS)));
  }

  /** Returns the year and then day and month, the lower first, since their order is unknown. */
  private static List<String> date(String text) {
    List<String> words = Words.of(TIME.matcher(text).replaceFirst(""));
    if (words.size() == 1 && words.get(0).matches("(1[89]|20)\\d{6}")) {
      String digits = words.get(0);
      words = List.of(digits.substring(0, 4), digits.substring(4, 6), digits.substring(6));
    }
    List<String> parts = new ArrayList<>();
    for (String word : words) {
      String part = Lexicon.canonical(word);
      for (Month month : Month.values()) {
        if (word.length() >= 3 && month.name().startsWith(word.toUpperCase(Locale.ROOT))) {
          part = String.valueOf(month.getValue());
        }
      }
      parts.add(part.length() == 1 ? "0" + part : part);
    }
    parts.sort(Comparator.comparingInt(String::length).reversed().thenComparing(String::compareTo));
    return parts.isEmpty() ? List.of() : List.of(String.join("", parts));
  }
}
