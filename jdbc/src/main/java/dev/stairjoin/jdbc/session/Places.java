package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Errors that point into the statement. */
final class Places {
  private Places() {}

  static StairjoinException error(SqlNode node, String problem) {
    SqlParserPos pos = node.getParserPosition();
    return new StairjoinException(
        "Error at line " + pos.getLineNum() + ", column " + pos.getColumnNum() + ": " + problem);
  }
}
