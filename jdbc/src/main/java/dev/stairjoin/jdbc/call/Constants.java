package dev.stairjoin.jdbc.call;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.stairjoin.jdbc.spi.Demand;
import dev.stairjoin.rules.table.ColumnTable;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Conditions that hold only AND, OR, and comparisons of a text column with a constant by = or LIKE.
 * Each is implied by the condition that it came from.
 */
final class Constants {
  private Constants() {}

  /**
   * Weakens a condition to that form.
   *
   * @param columns the new place of each column, or -1 if nothing is to be said of it
   */
  static RexNode of(RexBuilder rex, RexNode condition, IntUnaryOperator columns) {
    if (!(condition instanceof RexCall call)) {
      return rex.makeLiteral(true);
    }
    if (call.isA(SqlKind.SEARCH)) {
      return of(rex, RexUtil.expandSearch(rex, null, call), columns);
    }
    if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
      List<RexNode> parts = call.operands.stream().map(part -> of(rex, part, columns)).toList();
      return call.isA(SqlKind.AND)
          ? RexUtil.composeConjunction(rex, parts)
          : parts.stream().anyMatch(RexNode::isAlwaysTrue)
              ? rex.makeLiteral(true)
              : RexUtil.composeDisjunction(rex, parts);
    }
    boolean like =
        call.getOperator() instanceof SqlLikeOperator operator
            && call.isA(SqlKind.LIKE)
            && !operator.isNegated();
    if (call.operands.size() == 2 && (like || call.isA(SqlKind.EQUALS))) {
      for (int side = 0; side < (like ? 1 : 2); side++) {
        int column = column(call.operands.get(side));
        RexNode constant = bare(call.operands.get(1 - side));
        if (column >= 0 && columns.applyAsInt(column) >= 0 && isConstant(constant)) {
          RelDataType type = call.operands.get(side).getType();
          return call.clone(
              call.type, List.of(new RexInputRef(columns.applyAsInt(column), type), constant));
        }
      }
    }
    return rex.makeLiteral(true);
  }

  /** Returns the text column that an expression passes on unchanged, or -1. */
  static int column(RexNode expression) {
    return bare(expression) instanceof RexInputRef ref && ColumnTable.isPlainText(ref.getType())
        ? ref.getIndex()
        : -1;
  }

  /** Fills in the parameters of an execution. */
  static Demand bind(RexNode condition, DataContext context) {
    if (!(condition instanceof RexCall call)) {
      return Demand.EVERYTHING;
    }
    if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
      List<Demand> parts = call.operands.stream().map(part -> bind(part, context)).toList();
      return call.isA(SqlKind.AND) ? new Demand.All(parts) : new Demand.Any(parts);
    }
    int column = ((RexInputRef) call.operands.get(0)).getIndex();
    Object value =
        call.operands.get(1) instanceof RexDynamicParam parameter
            ? context.get("?" + parameter.getIndex())
            : ((RexLiteral) call.operands.get(1)).getValueAs(String.class);
    if (!(value instanceof String text)) {
      return new Demand.Any(List.of());
    }
    return call.isA(SqlKind.EQUALS)
        ? new Demand.Equal(column, text.strip())
        : new Demand.All(
            Splitter.on(CharMatcher.anyOf("%_"))
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(text)
                .<Demand>map(piece -> new Demand.Contains(column, piece))
                .toList());
  }

  private static boolean isConstant(RexNode node) {
    return (node instanceof RexLiteral || node instanceof RexDynamicParam)
        && ColumnTable.isPlainText(node.getType());
  }

  /** Strips the casts that cannot cut a text short. */
  private static RexNode bare(RexNode node) {
    return node.isA(SqlKind.CAST)
            && node.getType().getSqlTypeName() == SqlTypeName.VARCHAR
            && node.getType().getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED
        ? bare(((RexCall) node).operands.get(0))
        : node;
  }
}
