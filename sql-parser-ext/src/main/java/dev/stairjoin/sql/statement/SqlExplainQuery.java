package dev.stairjoin.sql.statement;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * {@code EXPLAIN query} or {@code EXPLAIN ANALYZE [PLAN FOR] query}. {@code EXPLAIN PLAN FOR} is
 * Calcite's own {@code SqlExplain}.
 */
public final class SqlExplainQuery extends SqlCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("EXPLAIN", SqlKind.OTHER);

  private final boolean analyze;
  private final SqlNode query;

  public SqlExplainQuery(SqlParserPos pos, boolean analyze, SqlNode query) {
    super(pos);
    this.analyze = analyze;
    this.query = query;
  }

  public boolean analyze() {
    return analyze;
  }

  public SqlNode query() {
    return query;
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
    writer.keyword(analyze ? "EXPLAIN ANALYZE" : "EXPLAIN");
    query.unparse(writer, 0, 0);
  }
}
