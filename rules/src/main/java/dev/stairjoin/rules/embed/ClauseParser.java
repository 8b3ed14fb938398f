package dev.stairjoin.rules.embed;

import dev.stairjoin.sql.ConfidenceClauses;
import dev.stairjoin.sql.SortKeys;
import dev.stairjoin.sql.SyntaxException;
import dev.stairjoin.sql.parser.StairjoinParserImpl;
import dev.stairjoin.sql.parser.SyntaxDiagnosis;
import dev.stairjoin.sql.statement.SqlExplainQuery;
import dev.stairjoin.sql.statement.SqlShowTables;
import java.io.Reader;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.util.SourceStringReader;
import org.jspecify.annotations.Nullable;

/**
 * The confidence clauses for a stock validator and converter, which cannot be told what they mean.
 * So a query that uses them is handed over whole, as one {@link ClauseQuery}. Any other query is
 * left as it is.
 *
 * <pre>jdbc:calcite:parserFactory=dev.stairjoin.rules.embed.ClauseParser#FACTORY</pre>
 */
public final class ClauseParser extends StairjoinParserImpl {
  public static final SqlParserImplFactory FACTORY = ClauseParser::new;

  private final SyntaxDiagnosis diagnosis;

  private ClauseParser(Reader reader) {
    super(reader);
    if (reader instanceof SourceStringReader source) {
      setOriginalSql(source.getSourceString());
    }
    diagnosis = new SyntaxDiagnosis(this);
  }

  @Override
  public SqlNode parseSqlStmtEof() throws Exception {
    return forStockValidator(super.parseSqlStmtEof());
  }

  @Override
  public SqlNodeList parseSqlStmtList() throws Exception {
    SqlNodeList statements = super.parseSqlStmtList();
    statements.replaceAll(ClauseParser::forStockValidator);
    return statements;
  }

  @Override
  public SqlParseException normalizeException(Throwable failure) {
    SqlParseException stock = super.normalizeException(failure);
    return new SqlParseException(
        diagnosis.explain(stock).getMessage(),
        stock.getPos(),
        new int[0][],
        new String[0],
        stock.getCause());
  }

  private static SqlNode forStockValidator(SqlNode statement) {
    if (statement instanceof SqlExplain explain) {
      explain.setOperand(0, forStockValidator(explain.getExplicandum()));
      return explain;
    }
    if (statement instanceof SqlExplainQuery
        || statement instanceof SqlShowTables
        || statement.isA(SqlKind.DDL)) {
      throw new SyntaxException(
          statement.getParserPosition(),
          "this statement needs a jdbc:stairjoin: connection. Here, use a query or EXPLAIN PLAN FOR");
    }
    if (nodes(statement).noneMatch(ClauseParser::isExtension)) {
      return statement;
    }
    if (!statement.isA(SqlKind.QUERY)) {
      throw new SyntaxException(
          statement.getParserPosition(),
          "on this connection, CONF() and the confidence clauses work in queries only, not in "
              + statement.getKind());
    }
    long parameters = nodes(statement).filter(SqlDynamicParam.class::isInstance).distinct().count();
    return ClauseQuery.selectFrom(statement, (int) parameters);
  }

  private static boolean isExtension(SqlNode node) {
    return (node instanceof SqlCall call && ConfidenceClauses.isMarker(call))
        || SortKeys.isConfCall(node)
        || SortKeys.bareConf(node) != null;
  }

  private static Stream<SqlNode> nodes(@Nullable SqlNode node) {
    List<? extends @Nullable SqlNode> children =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    return Stream.concat(Stream.ofNullable(node), children.stream().flatMap(ClauseParser::nodes));
  }
}
