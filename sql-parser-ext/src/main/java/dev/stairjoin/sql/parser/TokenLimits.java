package dev.stairjoin.sql.parser;

import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.COMMA;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LPAREN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.RPAREN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.SELECT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.WHEN;

import dev.stairjoin.sql.SyntaxException;

/** Stops a statement in the lexer, before the parser spends its stack or quadratic time on it. */
final class TokenLimits {
  private static final int MAX_PARENTHESES = 100;
  private static final int MAX_RUN = 10_000;

  /** For each open parenthesis, the tokens of the expression that is being read in it. */
  private final int[] runs = new int[MAX_PARENTHESES + 1];

  private int open;

  void count(Token token) {
    switch (token.kind) {
      case COMMA, SELECT, WHEN -> runs[open] = 0;
      case RPAREN -> open = Math.max(0, open - 1);
      case LPAREN -> {
        if (++open > MAX_PARENTHESES) {
          throw tooDeep(token, MAX_PARENTHESES + " open parentheses");
        }
        runs[open] = 0;
      }
      default -> {
        if (++runs[open] > MAX_RUN) {
          throw tooDeep(token, MAX_RUN + " words and operators in one expression");
        }
      }
    }
  }

  private static SyntaxException tooDeep(Token token, String limit) {
    return new SyntaxException(
        SourceText.position(token), "the statement is nested too deeply (more than " + limit + ")");
  }
}
