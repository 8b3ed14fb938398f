package dev.stairjoin.sql.parser;

import dev.stairjoin.sql.ClauseValues;
import dev.stairjoin.sql.ConfidenceClauses;
import dev.stairjoin.sql.SortKeys;
import dev.stairjoin.sql.SyntaxException;
import java.math.BigDecimal;
import java.util.function.Function;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Collects and checks the clauses that close a query, as the parser meets them. */
final class QueryTail {
  private final SqlNode query;
  private @Nullable SqlParserPos start;
  private @Nullable SqlNode score;
  private @Nullable SqlNode threshold;
  private @Nullable SqlNode topK;
  private SqlNodeList orderBy = SqlNodeList.EMPTY;

  QueryTail(SqlNode query) {
    this.query = query;
  }

  void score(SqlNode expression, SqlParserPos pos) {
    begin("CONFIDENCE BY", score, pos);
    score = expression;
  }

  void threshold(SqlNode value, SqlParserPos pos) {
    begin("CONFIDENCE THRESHOLD", threshold, pos);
    threshold = value;
  }

  void topK(SqlNode value, SqlParserPos pos) {
    begin("TOP-K", topK, pos);
    if (!orderBy.isEmpty() && !SortKeys.isConfDescending(orderBy.get(0))) {
      throw new SyntaxException(
          pos,
          "TOP-K ranks by confidence. Write TOP-K 10 ORDER BY x to reorder the best rows,"
              + " or ORDER BY x LIMIT 10 to rank by x");
    }
    topK = count(value);
  }

  void orderBy(SqlNodeList keys, ImmutableBitSet ascending) {
    orderBy = keys;
    for (int i = 0; i < keys.size(); i++) {
      if (!ascending.get(i)) {
        keys.set(i, SortKeys.markBareConf(keys.get(i)));
      }
    }
  }

  /**
   * Returns the query with all its clauses.
   *
   * @param limited the query itself, or a {@link SqlOrderBy} that holds its LIMIT and OFFSET
   */
  SqlNode close(SqlNode limited, SqlParserPos end) {
    SqlNode offset = null;
    SqlNode fetch = null;
    if (limited != query && limited instanceof SqlOrderBy limits) {
      if (!limits.orderList.isEmpty()) {
        throw new SyntaxException(limits.orderList.getParserPosition(), "ORDER BY appears twice");
      }
      offset = count(limits.offset);
      boolean unlimited =
          limits.fetch instanceof SqlLiteral literal
              && ClauseValues.exceedsCounts(literal.getValueAs(BigDecimal.class));
      fetch = unlimited ? null : count(limits.fetch);
    }
    if (threshold instanceof SqlLiteral literal) {
      check(literal, score == null ? ClauseValues::probability : ClauseValues::score);
    }
    SqlNode closed =
        start == null
            ? query
            : new ConfidenceClauses(score, threshold, topK, start).attachTo(query);
    if (orderBy.isEmpty() && offset == null && fetch == null) {
      return closed;
    }
    // The validator replaces these two kinds, which it cannot do inside an immutable SqlOrderBy.
    boolean replaced = closed instanceof SqlOrderBy || closed.getKind() == SqlKind.EXPLICIT_TABLE;
    return new SqlOrderBy(
        end, replaced ? ConfidenceClauses.wrap(closed, end) : closed, orderBy, offset, fetch);
  }

  private void begin(String clause, @Nullable SqlNode earlier, SqlParserPos pos) {
    if (!query.isA(SqlKind.QUERY)) {
      throw new SyntaxException(pos, clause + " must follow a query");
    }
    if (earlier != null) {
      throw new SyntaxException(pos, clause + " appears twice");
    }
    if (start == null) {
      start = pos;
    }
  }

  private static @Nullable SqlNode count(@Nullable SqlNode value) {
    return value instanceof SqlLiteral literal
        ? SqlLiteral.createExactNumeric(
            check(literal, ClauseValues::count).toString(), literal.getParserPosition())
        : value;
  }

  private static Number check(SqlLiteral literal, Function<BigDecimal, Number> rule) {
    try {
      return rule.apply(literal.getValueAs(BigDecimal.class));
    } catch (IllegalArgumentException e) {
      throw new SyntaxException(literal.getParserPosition(), String.valueOf(e.getMessage()));
    }
  }
}
