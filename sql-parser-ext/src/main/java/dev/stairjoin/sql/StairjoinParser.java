package dev.stairjoin.sql;

import dev.stairjoin.sql.parser.StairjoinParserImpl;
import dev.stairjoin.sql.parser.SyntaxDiagnosis;
import dev.stairjoin.sql.statement.SqlAttach;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.SourceStringReader;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's SQL, with the confidence clauses and a few statements added and no new reserved word.
 */
public final class StairjoinParser {
  /** For {@link SqlParser.Config#withParserFactory}. */
  public static final SqlParserImplFactory FACTORY = StairjoinParserImpl.FACTORY;

  /** Calcite walks trees by recursion. This many levels fit a thread's default stack. */
  private static final int MAX_TREE_DEPTH = 400;

  private static final int MAX_LENGTH = 16_000_000;

  private static final int MAX_SELECT_ITEMS = 4096;

  private StairjoinParser() {}

  /**
   * Parses one statement, which may end with a semicolon. The factory in {@code config} is ignored.
   *
   * @throws SyntaxException if the text is not a statement
   */
  public static SqlNode parse(String sql, SqlParser.Config config) {
    if (sql.isBlank()) {
      throw new SyntaxException(new SqlParserPos(1, 1), "the statement is empty");
    }
    if (sql.length() > MAX_LENGTH) {
      throw new SyntaxException(
          new SqlParserPos(1, 1), "the statement is longer than " + MAX_LENGTH + " characters");
    }
    StairjoinParserImpl parser =
        (StairjoinParserImpl) FACTORY.getParser(new SourceStringReader(sql));
    SyntaxDiagnosis diagnosis = new SyntaxDiagnosis(parser);
    try {
      SqlNode statement =
          SqlParser.create(sql, config.withParserFactory(reader -> parser)).parseStmt();
      checkSize(statement, 0);
      FileCall.replaceAll(statement);
      return statement;
    } catch (SqlParseException e) {
      throw SqlAttach.mayHoldPassword(sql)
          ? new SyntaxException(
              Objects.requireNonNullElse(e.getPos(), new SqlParserPos(1, 1)), SqlAttach.USAGE)
          : diagnosis.explain(e);
    }
  }

  private static void checkSize(@Nullable SqlNode node, int depth) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> checkSize(item, depth));
    } else if (node instanceof SqlCall call) {
      if (depth == MAX_TREE_DEPTH) {
        throw new SyntaxException(
            call.getParserPosition(),
            "the statement is nested too deeply (more than "
                + MAX_TREE_DEPTH
                + " levels of operators)");
      }
      if (call instanceof SqlSelect select && select.getSelectList().size() > MAX_SELECT_ITEMS) {
        throw new SyntaxException(
            call.getParserPosition(), "SELECT has more than " + MAX_SELECT_ITEMS + " columns");
      }
      call.getOperandList().forEach(operand -> checkSize(operand, depth + 1));
    }
  }
}
