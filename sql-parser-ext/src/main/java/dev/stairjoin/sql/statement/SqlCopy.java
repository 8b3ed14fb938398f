package dev.stairjoin.sql.statement;

import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code COPY (query) TO 'file' [(option => value, ...)]}. */
public final class SqlCopy extends SqlCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("COPY", SqlKind.OTHER);

  private final SqlNode query;
  private final String path;
  private final Map<String, String> options;

  public SqlCopy(SqlParserPos pos, SqlNode query, String path, Map<String, String> options) {
    super(pos);
    this.query = query;
    this.path = path;
    this.options = options;
  }

  public SqlNode query() {
    return query;
  }

  public String path() {
    return path;
  }

  /** Returns the options by their names in lower case. */
  public Map<String, String> options() {
    return options;
  }

  @Override
  public SqlOperator getOperator() {
    return OPERATOR;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(query);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword("COPY");
    SqlWriter.Frame source = writer.startList("(", ")");
    query.unparse(writer, 0, 0);
    writer.endList(source);
    writer.keyword("TO");
    SqlLiteral.createCharString(path, pos).unparse(writer, 0, 0);
    if (!options.isEmpty()) {
      SqlWriter.Frame list = writer.startList("(", ")");
      options.forEach(
          (name, value) -> {
            writer.sep(",");
            writer.keyword(name + " =>");
            SqlLiteral.createCharString(value, pos).unparse(writer, 0, 0);
          });
      writer.endList(list);
    }
  }
}
