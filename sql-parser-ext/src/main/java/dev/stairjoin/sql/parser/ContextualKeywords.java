package dev.stairjoin.sql.parser;

import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.APPROX_NUMERIC_LITERAL;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.ATTACH_STATEMENT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.BY;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.CONFIDENCE_CLAUSE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DECIMAL_NUMERIC_LITERAL;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DETACH_STATEMENT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.EOF;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.HOOK;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.IDENTIFIER;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.K;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.MINUS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.NAMED_ARGUMENT_ASSIGNMENT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.PATTERN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.PLUS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.PRECISION;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.QUOTED_STRING;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.SEMICOLON;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.TOP_CLAUSE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.UNSIGNED_INTEGER_LITERAL;

/**
 * Recognises the first word of a clause by the tokens after it. Each pattern is a syntax error in
 * Calcite's SQL, so no statement changes its meaning: {@code top-k} stays a subtraction unless a
 * number follows.
 */
final class ContextualKeywords {
  private final StairjoinParserImplTokenManager lexer;
  private final TokenLimits limits = new TokenLimits();
  private boolean started;

  ContextualKeywords(StairjoinParserImplTokenManager lexer) {
    this.lexer = lexer;
  }

  /** Returns whether a token is the given unquoted identifier. */
  static boolean isWord(Token token, String word) {
    return token.kind == IDENTIFIER && token.image.equalsIgnoreCase(word);
  }

  static boolean isNumberOrParameter(Token token) {
    return switch (token.kind) {
      case UNSIGNED_INTEGER_LITERAL, DECIMAL_NUMERIC_LITERAL, APPROX_NUMERIC_LITERAL, HOOK -> true;
      default -> false;
    };
  }

  /** Called on each token as it leaves the lexer. */
  void relabel(Token token) {
    boolean first = !started;
    started = true;
    limits.count(token);
    if (first && isWord(token, "ATTACH") && after(token).kind == QUOTED_STRING) {
      token.kind = ATTACH_STATEMENT;
    } else if (first && isWord(token, "DETACH") && after(after(token)).kind == EOF) {
      token.kind = DETACH_STATEMENT;
    } else if (isWord(token, "CONFIDENCE") && continuesConfidence(after(token))) {
      token.kind = CONFIDENCE_CLAUSE;
    } else if (isWord(token, "TOP") && continuesTop(after(token))) {
      token.kind = TOP_CLAUSE;
    } else if (first && isWord(token, "COPY")) {
      token.kind = StairjoinParserImplConstants.COPY_STATEMENT;
    } else if ((token.kind == PATTERN || token.kind == PRECISION)
        && after(token).kind == NAMED_ARGUMENT_ASSIGNMENT) {
      token.kind = IDENTIFIER; // Reserved words, but natural names for arguments.
    } else if (token.kind == SEMICOLON && after(token).kind == EOF) {
      token.kind = EOF;
    }
  }

  private boolean continuesConfidence(Token next) {
    if (!isWord(next, "THRESHOLD")) {
      return next.kind == BY;
    }
    Token value = after(next);
    return isNumberOrParameter(value.kind == MINUS || value.kind == PLUS ? after(value) : value);
  }

  private boolean continuesTop(Token next) {
    return next.kind == MINUS && after(next).kind == K && isNumberOrParameter(after(after(next)));
  }

  /** Peeks. The parser follows these links before it asks the lexer for more. */
  private Token after(Token token) {
    if (token.next == null) {
      token.next = lexer.getNextToken();
    }
    return token.next;
  }
}
