package dev.stairjoin.jdbc.cache;

import dev.stairjoin.sql.ConfidenceClauses;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * Replaces literals by parameters of the same type, in the places where only a literal's type, and
 * never its value, can affect validation: row counts, thresholds, and operands of comparisons and
 * arithmetic. It does not enter functions, CASE, IN lists or subqueries in expressions. It leaves
 * the expressions that DISTINCT and GROUP BY match by their text.
 */
public final class LiteralLifter {
  private final LiteralSlots slots;

  public LiteralLifter(Shape shape, RelDataTypeFactory types) {
    slots = new LiteralSlots(shape, types);
  }

  /** Describes the texts for which the lifted query stands. */
  public Template template() {
    return slots.template();
  }

  /** Lifts the literals of a query or an item of FROM. The argument is modified. */
  public SqlNode lift(SqlNode query) {
    if (query instanceof SqlOrderBy order) {
      if (isUngrouped(order.query)) {
        expressions(order.orderList);
      }
      return new SqlOrderBy(
          order.getParserPosition(),
          lift(order.query),
          order.orderList,
          order.offset == null ? null : value(order.offset),
          order.fetch == null ? null : value(order.fetch));
    }
    if (query instanceof SqlSelect select) {
      select(select);
    } else if (query instanceof SqlWith with) {
      for (SqlNode item : with.withList) {
        SqlWithItem definition = (SqlWithItem) item;
        definition.query = lift(definition.query);
      }
      with.body = lift(with.body);
    } else if (query instanceof SqlJoin join) {
      join.setLeft(lift(join.getLeft()));
      join.setRight(lift(join.getRight()));
      expression(join.getCondition());
    } else if (query instanceof SqlCall alias && alias.getKind() == SqlKind.AS) {
      replace(alias, 0, this::lift);
    } else if (query instanceof SqlCall union && union.isA(SqlKind.SET_QUERY)) {
      for (int i = 0; i < union.operandCount(); i++) {
        replace(union, i, this::lift);
      }
    }
    return query;
  }

  private void select(SqlSelect select) {
    SqlNode from = select.getFrom();
    if (from != null) {
      select.setFrom(lift(from));
    }
    expression(select.getWhere());
    ConfidenceClauses clauses = ConfidenceClauses.of(select);
    if (isUngrouped(select)) {
      expressions(select.getSelectList());
      expression(clauses == null ? null : clauses.score());
    }
  }

  private static boolean isUngrouped(SqlNode query) {
    return query instanceof SqlWith with
        ? isUngrouped(with.body)
        : query instanceof SqlSelect select && !select.isDistinct() && select.getGroup() == null;
  }

  private void expressions(SqlNodeList list) {
    list.forEach(this::expression);
  }

  private void expression(@Nullable SqlNode node) {
    if (!(node instanceof SqlCall call)) {
      return;
    }
    if (ConfidenceClauses.isMarker(call)) {
      replace(call, 1, this::value);
      replace(call, 2, this::value);
      return;
    }
    switch (call.getKind()) {
      case AND, OR, NOT, AS, DESCENDING, NULLS_FIRST, NULLS_LAST, MINUS_PREFIX ->
          call.getOperandList().forEach(this::expression);
      case PLUS, MINUS, TIMES, DIVIDE -> operands(call, true);
      case EQUALS, NOT_EQUALS, BETWEEN -> operands(call, false);
      case LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          operands(call, false);
      default -> {}
    }
  }

  private void operands(SqlCall call, boolean numbersOnly) {
    List<SqlNode> operands = call.getOperandList();
    // Constants are left for the planner to fold.
    if (operands.stream().allMatch(SqlLiteral.class::isInstance)) {
      return;
    }
    for (int i = 0; i < operands.size(); i++) {
      SqlNode operand = operands.get(i);
      if (!(operand instanceof SqlLiteral literal)) {
        expression(operand);
      } else if (!numbersOnly || literal instanceof SqlNumericLiteral) {
        call.setOperand(i, slots.lift(literal, true));
      }
    }
  }

  /** Lifts the value of a clause, which nothing else is compared with. */
  private SqlNode value(SqlNode node) {
    return node instanceof SqlLiteral literal ? slots.lift(literal, false) : node;
  }

  private static void replace(SqlCall call, int index, UnaryOperator<SqlNode> change) {
    SqlNode operand = call.getOperandList().get(index);
    if (operand != null) {
      call.setOperand(index, change.apply(operand));
    }
  }
}
