package dev.stairjoin.sql.parser;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Relates tokens to the text that they came from. */
final class SourceText {
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  private SourceText() {}

  static SqlParserPos position(Token token) {
    return new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn);
  }

  /** Returns the text from the start of one token to the end of another. */
  static String between(@Nullable String sql, Token first, Token last) {
    requireNonNull(sql, "CREATE VIEW must be parsed from a string, not from a reader");
    return sql.substring(
        lineStart(sql, first.beginLine) + first.beginColumn - 1,
        lineStart(sql, last.endLine) + last.endColumn);
  }

  private static int lineStart(String sql, int line) {
    Matcher lineEnd = LINE_END.matcher(sql);
    int start = 0;
    for (int i = 1; i < line && lineEnd.find(); i++) {
      start = lineEnd.end();
    }
    return start;
  }
}
