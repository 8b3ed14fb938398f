package dev.stairjoin.sql;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The confidence clauses of one query. In a parse tree they are a marker call, the last conjunct in
 * the WHERE of their SELECT, so any {@code SqlShuttle} can copy or rewrite them.
 *
 * @param score the expression of CONFIDENCE BY
 * @param threshold the literal or parameter of CONFIDENCE THRESHOLD
 * @param topK the literal or parameter of TOP-K
 * @param pos where the first clause starts
 */
public record ConfidenceClauses(
    @Nullable SqlNode score,
    @Nullable SqlNode threshold,
    @Nullable SqlNode topK,
    SqlParserPos pos) {
  private static final List<String> KEYWORDS =
      List.of("CONFIDENCE BY", "CONFIDENCE THRESHOLD", "TOP-K");

  private static final SqlOperator MARKER =
      new SqlSpecialOperator("CONFIDENCE_CLAUSES", SqlKind.OTHER, SqlOperator.MDX_PRECEDENCE) {
        @Override
        public void unparse(SqlWriter writer, SqlCall call, int leftPrec, int rightPrec) {
          SqlWriter.Frame frame = writer.startFunCall(getName());
          for (int i = 0; i < KEYWORDS.size(); i++) {
            SqlNode operand = call.getOperandList().get(i);
            if (operand != null) {
              writer.keyword(KEYWORDS.get(i));
              operand.unparse(writer, 0, 0);
            }
          }
          writer.endFunCall(frame);
        }
      };

  /**
   * Returns whether a call is the marker. It has three operands, each null if its clause is absent:
   * 0 is the expression of CONFIDENCE BY, 1 is the threshold t, and 2 is the k of TOP-K.
   */
  public static boolean isMarker(SqlCall call) {
    return MARKER.equals(call.getOperator());
  }

  /** Returns the clauses that close a SELECT, if any. */
  public static @Nullable ConfidenceClauses of(SqlSelect select) {
    SqlNode last = select.getWhere();
    if (last instanceof SqlCall and && and.getKind() == SqlKind.AND) {
      last = Util.last(and.getOperandList());
    }
    return last instanceof SqlCall call && isMarker(call)
        ? new ConfidenceClauses(
            call.operand(0), call.operand(1), call.operand(2), call.getParserPosition())
        : null;
  }

  /** Removes the clauses from a SELECT and returns them, if any. */
  public static @Nullable ConfidenceClauses detach(SqlSelect select) {
    ConfidenceClauses clauses = of(select);
    if (clauses != null && select.getWhere() instanceof SqlCall where) {
      select.setWhere(isMarker(where) ? null : where.operand(0));
    }
    return clauses;
  }

  /** Closes a query with these clauses, inside {@code SELECT * FROM (query)} if need be. */
  public SqlNode attachTo(SqlNode query) {
    if (query instanceof SqlWith with) {
      with.body = attachTo(with.body);
      return with;
    }
    SqlSelect select =
        query instanceof SqlSelect open && of(open) == null ? open : wrap(query, pos);
    SqlNode marker = new SqlBasicCall(MARKER, Arrays.asList(score, threshold, topK), pos);
    SqlNode where = select.getWhere();
    select.setWhere(
        where == null ? marker : SqlStdOperatorTable.AND.createCall(pos, where, marker));
    return select;
  }

  /** Returns {@code SELECT * FROM (query)}. */
  public static SqlSelect wrap(SqlNode query, SqlParserPos pos) {
    SqlNodeList star = SqlNodeList.of(SqlIdentifier.star(pos));
    return new SqlSelect(
        pos, null, star, query, null, null, null, null, null, null, null, null, null);
  }

  /**
   * Returns whether a SELECT, not validated yet, is the {@code SELECT *} that {@link #wrap} or
   * Calcite puts around a query to carry its clauses. Only there has a star the SELECT's position.
   */
  public static boolean isWrapper(SqlSelect select) {
    return select.getSelectList().get(0) instanceof SqlIdentifier star
        && star.isStar()
        && star.getParserPosition().equals(select.getParserPosition());
  }

  /** Returns the keywords of one of the clauses present, for messages. */
  public String name() {
    return KEYWORDS.get(topK != null ? 2 : threshold != null ? 1 : 0);
  }
}
