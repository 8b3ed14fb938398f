package dev.stairjoin.sql.statement;

import java.util.List;
import org.apache.calcite.sql.SqlCreate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code CREATE [OR REPLACE] VIEW name [(columns)] AS query}. */
public final class SqlCreateView extends SqlCreate {
  private static final SqlOperator OPERATOR =
      new SqlSpecialOperator("CREATE VIEW", SqlKind.CREATE_VIEW);

  private final SqlIdentifier name;
  private final SqlNodeList columns;
  private final SqlNode query;
  private final String querySql;

  public SqlCreateView(
      SqlParserPos pos,
      boolean replace,
      SqlIdentifier name,
      SqlNodeList columns,
      SqlNode query,
      String querySql) {
    super(OPERATOR, pos, replace, false);
    this.name = name;
    this.columns = columns;
    this.query = query;
    this.querySql = querySql;
  }

  public SqlIdentifier name() {
    return name;
  }

  /** Returns the names in the column list, which are empty if there is none. */
  public List<String> columnNames() {
    return SqlIdentifier.simpleNames(columns);
  }

  public SqlNode query() {
    return query;
  }

  /** Returns the query exactly as it was written. */
  public String querySql() {
    return querySql;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(name, columns, query);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(getReplace() ? "CREATE OR REPLACE VIEW" : "CREATE VIEW");
    name.unparse(writer, 0, 0);
    if (!columns.isEmpty()) {
      writer.list(SqlWriter.FrameTypeEnum.PARENTHESES, SqlWriter.COMMA, columns);
    }
    writer.keyword("AS");
    writer.literal(querySql);
  }
}
