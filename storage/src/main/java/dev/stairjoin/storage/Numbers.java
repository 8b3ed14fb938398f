package dev.stairjoin.storage;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.primitives.Longs;
import dev.stairjoin.storage.Cell.Evidence;
import java.util.Arrays;

/** Decides which spellings are numbers. Those of identifiers, such as 007, are not. */
final class Numbers {
  /** Any integer of so many digits fits in a long. */
  private static final int MAX_DIGITS = 18;

  /** Any integer of so many digits is exact as a double. */
  private static final int EXACT_DIGITS = 15;

  /** With a plus sign, so many digits are a telephone number. */
  private static final int PHONE_DIGITS = 8;

  private static final char MINUS_SIGN = '\u2212';

  private Numbers() {}

  /** Reads a field whose decimal mark is {@code mark}. The other mark may group thousands. */
  static boolean read(char[] text, int from, int to, char mark, Cell cell) {
    char sign = text[from];
    boolean negative = sign == '-' || sign == MINUS_SIGN;
    int start = negative || sign == '+' ? from + 1 : from;
    long whole = 0;
    int at = start;
    for (; at < to && isDigit(text[at]); at++) {
      whole = whole * 10 + (text[at] - '0');
    }
    int digits = at - start;
    if (digits > 1 && text[start] == '0') {
      return false;
    }
    if (at == to) {
      cell.whole = negative ? -whole : whole;
      return digits > 0 && digits <= MAX_DIGITS && (sign != '+' || digits < PHONE_DIGITS);
    }
    boolean mayGroup = digits > 0 && digits <= 3 && whole != 0;
    if (mayGroup && isGrouping(text[at], mark)) {
      return readGrouped(text, from, at, to, mark, cell);
    }
    if (digits == 0 && text[at] != mark) {
      return readWord(text, start, to, negative, cell);
    }
    boolean hasMark = text[at] == mark;
    if (!(hasMark || text[at] == 'e' || text[at] == 'E') || (digits == 0 && at + 1 == to)) {
      return false;
    }
    if (hasMark) {
      boolean likeGroup = mayGroup && to == at + 4 && skipDigits(text, at + 1, to) == to;
      cell.evidence = likeGroup ? Evidence.DOUBT : Evidence.PROOF;
    }
    double magnitude =
        hasMark && to - start <= EXACT_DIGITS + 1 && skipDigits(text, at + 1, to) == to
            ? shortDecimal(whole, text, at + 1, to)
            : parse(text, start, at, to);
    cell.real = negative ? -magnitude : magnitude;
    cell.wide = true;
    return Double.isFinite(magnitude);
  }

  /** Reads what {@link #read} takes for an identifier, in a column declared to be numeric. */
  static boolean readDigits(
      char[] text, int from, int to, Reading reading, FieldType type, Cell cell) {
    int start = text[from] == '-' || text[from] == '+' ? from + 1 : from;
    int stop = skipDigits(text, start, to);
    char mark = reading == Reading.DECIMAL_POINT ? '.' : ',';
    cell.wide = type == FieldType.DOUBLE;
    cell.evidence = Cell.Evidence.NONE;
    boolean fraction =
        cell.wide && stop < to && text[stop] == mark && skipDigits(text, stop + 1, to) == to;
    if (stop == start || (stop < to && !fraction)) {
      return false;
    }
    String digits = new String(text, from, to - from);
    if (cell.wide) {
      cell.real = JavaDoubleParser.parseDouble(digits.replace(mark, '.'));
      return Double.isFinite(cell.real);
    }
    Long whole = Longs.tryParse(text[from] == '+' ? digits.substring(1) : digits);
    cell.whole = whole == null ? 0 : whole;
    return whole != null;
  }

  /** The digits and the power of ten are exact as doubles, so one division rounds correctly. */
  private static double shortDecimal(long whole, char[] text, int fraction, int to) {
    long digits = whole;
    long scale = 1;
    for (int at = fraction; at < to; at++) {
      digits = digits * 10 + (text[at] - '0');
      scale *= 10;
    }
    return (double) digits / (double) scale;
  }

  /** Returns NaN for what is no number. Java's suffixes, as in 1.5f, are kept from the parser. */
  private static double parse(char[] text, int from, int mark, int to) {
    if (!isDigit(text[to - 1])) {
      return Double.NaN;
    }
    try {
      if (text[mark] == ',') {
        char[] copy = Arrays.copyOfRange(text, from, to);
        copy[mark - from] = '.';
        return JavaDoubleParser.parseDouble(copy);
      }
      return JavaDoubleParser.parseDouble(text, from, to - from);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Reads a number whose first mark of thousands is at {@code first}. */
  private static boolean readGrouped(
      char[] text, int from, int first, int to, char mark, Cell cell) {
    char grouping = text[first];
    StringBuilder plain = new StringBuilder().append(text, from, first - from);
    int groups = 0;
    int at = first;
    for (; at < to && text[at] == grouping && skipDigits(text, at + 1, to) == at + 4; at += 4) {
      plain.append(text, at + 1, 3);
      groups++;
    }
    boolean address = grouping == '.' && groups == 3 && at == to;
    if (groups == 0 || address || (at < to && text[at] != mark)) {
      return false;
    }
    char[] digits = plain.append(text, at, to - at).toString().toCharArray();
    boolean valid = read(digits, 0, digits.length, mark, cell);
    if (at == to && (grouping == '.' || grouping == ',')) {
      cell.evidence = groups == 1 ? Evidence.DOUBT : Evidence.PROOF;
    }
    return valid;
  }

  private static boolean readWord(char[] text, int from, int to, boolean negative, Cell cell) {
    cell.wide = true;
    if (Cell.spells(text, from, to, "nan")) {
      cell.real = Double.NaN;
      return true;
    }
    cell.real = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return Cell.spells(text, from, to, "inf") || Cell.spells(text, from, to, "infinity");
  }

  /** The other mark, or a no-break space. An ordinary space would make numbers of many codes. */
  private static boolean isGrouping(char c, char mark) {
    return c != mark && (c == '.' || c == ',' || c == '\u00a0' || c == '\u202f');
  }

  static int skipDigits(char[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
