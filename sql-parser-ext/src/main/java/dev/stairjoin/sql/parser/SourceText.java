package dev.stairjoin.sql.parser;

import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.ASC;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.COMMA;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LBRACKET;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LPAREN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.RBRACKET;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.RPAREN;
import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;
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

  /** Returns which keys of an ORDER BY say ASC, a word that Calcite's parser leaves no trace of. */
  static ImmutableBitSet ascendingKeys(Token beforeClause, Token last) {
    ImmutableBitSet.Builder ascending = ImmutableBitSet.builder();
    int key = 0;
    int depth = 0;
    for (Token token = beforeClause.next; token != last.next; token = token.next) {
      switch (token.kind) {
        case LPAREN, LBRACKET -> depth++;
        case RPAREN, RBRACKET -> depth--;
        case COMMA -> key += depth == 0 ? 1 : 0;
        default -> {
          if (token.kind == ASC && depth == 0) {
            ascending.set(key);
          }
        }
      }
    }
    return ascending.build();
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
