package dev.stairjoin.storage;

/** Trims ranges of text of spaces, tabs and no-break spaces. */
final class Spaces {
  private Spaces() {}

  static int skip(char[] text, int from, int to) {
    int at = from;
    while (at < to && isSpace(text[at])) {
      at++;
    }
    return at;
  }

  static int skipBack(char[] text, int from, int to) {
    int at = to;
    while (at > from && isSpace(text[at - 1])) {
      at--;
    }
    return at;
  }

  static String trim(String value) {
    char[] text = value.toCharArray();
    int start = skip(text, 0, text.length);
    return value.substring(start, skipBack(text, start, text.length));
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\u00a0';
  }
}
