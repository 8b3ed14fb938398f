package dev.stairjoin.rules.lower;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CASE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MINUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MULTIPLY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OR;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PLUS;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.sql.validate.ConfidenceOperators;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/** CONF() and its kin as expressions of a row that is {@link Traced#measurable}. */
final class Measures {
  private static final int VALUE = 0;
  private static final int LOW = 1;
  private static final int HIGH = 2;

  private final Traced row;
  private final RexBuilder rex;

  private Measures(Traced row) {
    this.row = row;
    this.rex = row.rel().getCluster().getRexBuilder();
  }

  static RexNode of(Traced row, SqlOperator function) {
    if (row.isCertain()) {
      throw Refusal.noUncertainTable();
    }
    if (function.equals(ConfidenceOperators.LINEAGE)) {
      return LineageText.of(row);
    }
    Measures measures = new Measures(row);
    boolean high = function.equals(ConfidenceOperators.CONF_HIGH);
    int which = high ? HIGH : function.equals(ConfidenceOperators.CONF_LOW) ? LOW : VALUE;
    List<RexNode> factors = row.events().stream().map(e -> measures.column(e, which)).toList();
    if (factors.size() == 1 || Settings.of(row.rel().getCluster()).precision().independent()) {
      return measures.fold(MULTIPLY, factors);
    }
    return high ? measures.least(factors) : measures.overlap(factors);
  }

  private RexNode column(Event event, int which) {
    int column = event.probabilities().get(event.isMerged() ? which : VALUE);
    return Projection.cast(rex, ConfCalls.type(rex), rex.makeInputRef(row.rel(), column));
  }

  /** The least that the events must overlap: max(0, sum - (n - 1)). */
  private RexNode overlap(List<RexNode> factors) {
    RexNode excess = rex.makeCall(MINUS, fold(PLUS, factors), number(factors.size() - 1));
    return rex.makeCall(
        ConfCalls.type(rex),
        CASE,
        List.of(rex.makeCall(LESS_THAN, excess, number(0)), number(0), excess));
  }

  /** Unlike LEAST, this is NULL if a factor is. Halving keeps the expression small. */
  private RexNode least(List<RexNode> factors) {
    if (factors.size() == 1) {
      return factors.get(0);
    }
    RexNode a = least(factors.subList(0, factors.size() / 2));
    RexNode b = least(factors.subList(factors.size() / 2, factors.size()));
    RexNode first = rex.makeCall(OR, rex.makeCall(IS_NULL, a), rex.makeCall(LESS_THAN, a, b));
    return rex.makeCall(ConfCalls.type(rex), CASE, List.of(first, a, b));
  }

  private RexNode fold(SqlOperator operator, List<RexNode> operands) {
    return operands.stream().reduce((a, b) -> rex.makeCall(operator, a, b)).orElseThrow();
  }

  private RexNode number(int value) {
    return rex.makeApproxLiteral(BigDecimal.valueOf(value));
  }
}
