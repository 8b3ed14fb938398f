package dev.stairjoin.sql.statement;

import java.util.List;
import org.apache.calcite.sql.SqlCreate;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code CREATE [OR REPLACE] TABLE [IF NOT EXISTS] name {(columns) | AS query}}. */
public final class SqlCreateTable extends SqlCreate {
  private static final SqlOperator OPERATOR =
      new SqlSpecialOperator("CREATE TABLE", SqlKind.CREATE_TABLE);

  /** A column definition. */
  public record Column(SqlIdentifier name, SqlDataTypeSpec type, boolean nullable) {}

  private final SqlIdentifier name;
  private final List<Column> columns;
  private final @Nullable SqlNode query;

  public SqlCreateTable(
      SqlParserPos pos,
      boolean replace,
      boolean ifNotExists,
      SqlIdentifier name,
      List<Column> columns,
      @Nullable SqlNode query) {
    super(OPERATOR, pos, replace, ifNotExists);
    this.name = name;
    this.columns = List.copyOf(columns);
    this.query = query;
  }

  public SqlIdentifier name() {
    return name;
  }

  /** Returns the column definitions, which are empty if there is a query. */
  public List<Column> columns() {
    return columns;
  }

  public @Nullable SqlNode query() {
    return query;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return query == null ? List.of(name) : List.of(name, query);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(getReplace() ? "CREATE OR REPLACE TABLE" : "CREATE TABLE");
    if (ifNotExists) {
      writer.keyword("IF NOT EXISTS");
    }
    name.unparse(writer, 0, 0);
    if (query != null) {
      writer.keyword("AS");
      query.unparse(writer, 0, 0);
      return;
    }
    SqlWriter.Frame frame = writer.startList("(", ")");
    for (Column column : columns) {
      writer.sep(",");
      column.name.unparse(writer, 0, 0);
      column.type.unparse(writer, 0, 0);
      if (!column.nullable) {
        writer.keyword("NOT NULL");
      }
    }
    writer.endList(frame);
  }
}
