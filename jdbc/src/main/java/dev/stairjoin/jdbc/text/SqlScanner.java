package dev.stairjoin.jdbc.text;

import dev.stairjoin.jdbc.text.Token.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tokens of SQL text, skipping blanks and comments. Unlike the parser's lexer it accepts
 * any text, reports offsets, and needs microseconds even in a cold JVM.
 */
public final class SqlScanner {
  private final String sql;
  private int at;

  public SqlScanner(String sql) {
    this.sql = sql;
  }

  /** Returns the next token, or null at the end. */
  public @Nullable Token next() {
    while (at < sql.length()) {
      int start = at;
      Kind kind = scan();
      if (kind != null) {
        return new Token(kind, start, at);
      }
    }
    return null;
  }

  /** Consumes a token and returns its kind, or consumes a blank or a comment and returns null. */
  private @Nullable Kind scan() {
    char first = peek(0);
    char second = peek(1);
    if (Character.isWhitespace(first) || first == '\uFEFF') {
      at++;
      return null;
    }
    if ((first == '-' || first == '/') && second == first) {
      while (at < sql.length() && peek(0) != '\n' && peek(0) != '\r') {
        at++;
      }
      return null;
    }
    if (first == '/' && second == '*') {
      int close = sql.indexOf("*/", at + 2);
      at = close < 0 ? sql.length() : close + 2;
      return close < 0 ? Kind.UNCLOSED : null;
    }
    if (first == '\'' || first == '"') {
      return quoted(first == '"' ? Kind.QUOTED_NAME : Kind.STRING, false);
    }
    if ((first == 'E' || first == 'e') && second == '\'') {
      at++;
      return quoted(Kind.STRING, true);
    }
    if (isDigit(first) || (first == '.' && isDigit(second))) {
      number();
      return Kind.NUMBER;
    }
    at++;
    if (!isLetter(first)) {
      return Kind.SYMBOL;
    }
    while (isLetter(peek(0)) || isDigit(peek(0))) {
      at++;
    }
    return Kind.WORD;
  }

  private Kind quoted(Kind kind, boolean backslashEscapes) {
    char quote = sql.charAt(at++);
    while (at < sql.length()) {
      char c = peek(0);
      if ((c == quote && peek(1) == quote) || (c == '\\' && backslashEscapes)) {
        at++;
      } else if (c == quote) {
        at++;
        return kind;
      }
      at++;
    }
    at = sql.length();
    return Kind.UNCLOSED;
  }

  private void number() {
    digits();
    if (peek(0) == '.') {
      at++;
      digits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      digits();
    }
  }

  private void digits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return Character.isLetter(c) || c == '_' || c == '$';
  }
}
