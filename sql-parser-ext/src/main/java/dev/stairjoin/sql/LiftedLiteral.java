package dev.stairjoin.sql;

import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A parameter that stands for a literal, so that statements which differ only in their literals can
 * share a plan. It has the literal's type, whatever its context suggests.
 */
public final class LiftedLiteral extends SqlDynamicParam {
  private final SqlLiteral original;

  public LiftedLiteral(int index, SqlLiteral original) {
    super(index, original.getParserPosition());
    this.original = original;
  }

  public SqlLiteral original() {
    return original;
  }

  @Override
  public SqlNode clone(SqlParserPos pos) {
    return new LiftedLiteral(getIndex(), original.clone(pos));
  }
}
