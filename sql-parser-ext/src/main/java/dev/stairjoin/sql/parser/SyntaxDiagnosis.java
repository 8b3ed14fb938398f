package dev.stairjoin.sql.parser;

import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.AND;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.AS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.BY;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.CASE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.COMMA;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DESCRIBE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DISTINCT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DOT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.DOUBLE_QUOTE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.ELSE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.EOF;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.EQ;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.FALSE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.FROM;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.GE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.GROUP;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.GT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.HAVING;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.IN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.INTO;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.IS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.JOIN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LIMIT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LPAREN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.LT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.MINUS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.NOT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.NULL;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.ON;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.OR;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.ORDER;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.PLUS;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.PRIMARY;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.QUOTE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.SELECT;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.SLASH;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.STAR;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.TABLE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.THEN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.TRUE;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.UNION;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.VIEW;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.WHEN;
import static dev.stairjoin.sql.parser.StairjoinParserImplConstants.WHERE;

import com.google.common.base.Ascii;
import dev.stairjoin.sql.SyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns the parser's failure into a short message that says what to write instead. */
public final class SyntaxDiagnosis {
  private static final int CONTEXT_TOKENS = 4;
  private static final int MAX_SHOWN_CHARACTERS = 40;
  private static final int MAX_SHOWN_ALTERNATIVES = 4;

  private final StairjoinParserImpl parser;
  private final Token beforeFirst;

  /** Watches a parser that has not started yet. */
  public SyntaxDiagnosis(StairjoinParserImpl parser) {
    this.parser = parser;
    this.beforeFirst = parser.token;
  }

  /** Explains why the parser stopped. */
  public SyntaxException explain(SqlParseException failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof SyntaxException explained) {
      return explained;
    }
    SqlParserPos pos =
        Objects.requireNonNullElse(failure.getPos(), SourceText.position(parser.token));
    if (cause instanceof StackOverflowError) {
      return new SyntaxException(pos, "the statement is nested too deeply");
    }
    if (cause instanceof TokenMgrError) {
      return new SyntaxException(pos, "unexpected character, or a comment that is never closed");
    }
    if (cause instanceof ParseException) {
      return unexpectedToken(failure);
    }
    if (cause instanceof NumberFormatException) {
      return new SyntaxException(pos, "the number is out of range");
    }
    String message = String.valueOf(failure.getMessage());
    return new SyntaxException(
        pos,
        message.startsWith("Non-query expression")
            ? "expected a query or a statement, found " + show(tokenAt(pos))
            : message.lines().findFirst().orElse(""));
  }

  private Token tokenAt(SqlParserPos pos) {
    Token token = beforeFirst.next;
    while (token.next != null && !SourceText.position(token).startsAt(pos)) {
      token = token.next;
    }
    return token;
  }

  private SyntaxException unexpectedToken(SqlParseException failure) {
    List<Token> read = new ArrayList<>();
    for (Token token = beforeFirst; token != parser.token; token = token.next) {
      read.add(token.next);
    }
    List<Token> before = read.subList(Math.max(0, read.size() - CONTEXT_TOKENS), read.size());
    List<Token> ahead = tokensAhead();
    // Where the parser looks two tokens ahead, it blames the first for a fault in the second.
    boolean firstFits =
        ahead.size() > 1
            && failure.getExpectedTokenSequences() != null
            && Arrays.stream(failure.getExpectedTokenSequences())
                .anyMatch(expected -> expected.length > 1 && expected[0] == ahead.get(0).kind);
    Token culprit = ahead.get(firstFits ? 1 : 0);
    String problem = "unexpected " + show(culprit);
    String hint = NearMisses.hint(words(before) + " ^" + words(ahead));
    if (hint == null) {
      hint = reservedWordHint(before, ahead);
    }
    return new SyntaxException(
        SourceText.position(culprit),
        problem + (hint != null ? "\n" + hint : alternatives(failure)));
  }

  private List<Token> tokensAhead() {
    List<Token> ahead = new ArrayList<>(List.of(parser.getToken(1)));
    try {
      while (ahead.size() < CONTEXT_TOKENS && Util.last(ahead).kind != EOF) {
        ahead.add(parser.getToken(ahead.size() + 1));
      }
    } catch (TokenMgrError | SyntaxException laterError) {
      return ahead;
    }
    return ahead;
  }

  /** Spells tokens as {@link NearMisses} expects them. */
  private static String words(List<Token> tokens) {
    return tokens.stream()
        .map(
            token ->
                ContextualKeywords.isNumberOrParameter(token)
                    ? " #"
                    : " " + token.image.toUpperCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  /** Looks for a reserved word, at or next to the error, between tokens that surround names. */
  private @Nullable String reservedWordHint(List<Token> before, List<Token> ahead) {
    List<Token> tokens = new ArrayList<>(before);
    tokens.addAll(ahead);
    for (int offset : new int[] {0, 1, -1}) {
      int i = before.size() + offset;
      if (i > 0
          && i + 1 < tokens.size()
          && isReservedName(tokens.get(i - 1), tokens.get(i), tokens.get(i + 1))) {
        String word = tokens.get(i).image;
        return word.toUpperCase(Locale.ROOT)
            + " is a reserved word. To use it as a name, quote it: \""
            + word
            + "\"";
      }
    }
    return null;
  }

  private boolean isReservedName(Token previous, Token word, Token next) {
    String upper = word.image.toUpperCase(Locale.ROOT);
    SqlAbstractParserImpl.Metadata metadata = parser.getMetadata();
    if (!metadata.isKeyword(upper) || metadata.isNonReservedKeyword(upper)) {
      return false;
    }
    if (previous.kind == DOT || next.kind == DOT || (previous.kind == AS && word.kind != SELECT)) {
      return true;
    }
    return switch (word.kind) {
      // More likely a clause or a value that is misplaced or incomplete than a name.
      case SELECT,
          FROM,
          WHERE,
          JOIN,
          ON,
          AND,
          OR,
          NOT,
          BY,
          AS,
          IS,
          IN,
          NULL,
          TRUE,
          FALSE,
          HAVING,
          LIMIT,
          UNION,
          DISTINCT,
          CASE,
          WHEN,
          THEN,
          ELSE,
          PRIMARY ->
          false;
      case ORDER, GROUP -> next.kind != BY && startsName(previous);
      default -> next.kind != LPAREN ? startsName(previous) : previous.kind == TABLE;
    };
  }

  private static boolean startsName(Token previous) {
    return switch (previous.kind) {
      case SELECT,
          DISTINCT,
          FROM,
          JOIN,
          WHERE,
          ON,
          AND,
          OR,
          BY,
          COMMA,
          LPAREN,
          TABLE,
          VIEW,
          INTO,
          DESCRIBE,
          EQ,
          LT,
          GT,
          LE,
          GE,
          PLUS,
          MINUS,
          STAR,
          SLASH ->
          true;
      default -> false;
    };
  }

  private static String alternatives(SqlParseException failure) {
    List<String> expected =
        failure.getExpectedTokenNames().stream().filter(name -> !name.startsWith("<")).toList();
    return expected.isEmpty() || failure.getExpectedTokenNames().size() > MAX_SHOWN_ALTERNATIVES
        ? ""
        : ", expected " + String.join(" or ", expected).replace(" ...", "");
  }

  private static String show(Token token) {
    return switch (token.kind) {
      case EOF -> "end of statement";
      case QUOTE, DOUBLE_QUOTE -> "quote that is never closed";
      default ->
          '"'
              + Ascii.truncate(
                  token.image.replaceAll("\\p{Cntrl}", " "), MAX_SHOWN_CHARACTERS, "...")
              + '"';
    };
  }
}
