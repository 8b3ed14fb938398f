package dev.stairjoin.sql;

import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A statement that does not parse. The message names the place, and the right spelling if known.
 */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SyntaxException(SqlParserPos pos, String problem) {
    super(
        "Syntax error at line "
            + pos.getLineNum()
            + ", column "
            + pos.getColumnNum()
            + ": "
            + problem);
  }
}
