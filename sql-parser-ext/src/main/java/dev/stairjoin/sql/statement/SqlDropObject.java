package dev.stairjoin.sql.statement;

import java.util.List;
import org.apache.calcite.sql.SqlDrop;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code DROP {TABLE | VIEW} [IF EXISTS] name}. */
public final class SqlDropObject extends SqlDrop {
  private static final SqlOperator TABLE = new SqlSpecialOperator("DROP TABLE", SqlKind.DROP_TABLE);
  private static final SqlOperator VIEW = new SqlSpecialOperator("DROP VIEW", SqlKind.DROP_VIEW);

  private final SqlIdentifier name;

  public SqlDropObject(SqlParserPos pos, boolean view, boolean ifExists, SqlIdentifier name) {
    super(view ? VIEW : TABLE, pos, ifExists);
    this.name = name;
  }

  public SqlIdentifier name() {
    return name;
  }

  public boolean isView() {
    return getKind() == SqlKind.DROP_VIEW;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(name);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(getOperator().getName());
    if (ifExists) {
      writer.keyword("IF EXISTS");
    }
    name.unparse(writer, 0, 0);
  }
}
