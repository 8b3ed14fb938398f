package dev.stairjoin.rules.naive;

import com.google.common.collect.ImmutableList;
import dev.stairjoin.core.StairjoinException;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** Corrects, or else refuses, the window functions to which Calcite gives a wrong value. */
final class WindowFixes {
  private WindowFixes() {}

  static RexNode apply(RexOver over, RexBuilder rex) {
    if (over.isDistinct() && over.getKind() != SqlKind.MIN && over.getKind() != SqlKind.MAX) {
      // Calcite would run it as if DISTINCT were not there.
      throw new StairjoinException("DISTINCT is not supported in a function with OVER");
    }
    if (over.getKind() == SqlKind.NTH_VALUE && over.getType().isNullable()) {
      return withinFrame(over, rex);
    }
    return over.operands.size() == 1 ? withSafeFunction(over) : over;
  }

  /** Calcite looks for the n-th row past the end of the frame too. */
  private static RexNode withinFrame(RexOver nth, RexBuilder rex) {
    RexWindow frame = nth.getWindow();
    RexNode rows =
        rex.makeOver(
            rex.getTypeFactory().createSqlType(SqlTypeName.BIGINT),
            SqlStdOperatorTable.COUNT,
            List.of(),
            frame.partitionKeys,
            ImmutableList.copyOf(frame.orderKeys),
            frame.getLowerBound(),
            frame.getUpperBound(),
            frame.getExclude(),
            frame.isRows(),
            /* allowPartial= */ true,
            /* nullWhenCountZero= */ false,
            /* distinct= */ false,
            /* ignoreNulls= */ false);
    RexNode enough =
        rex.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, rows, nth.operands.get(1));
    return rex.makeCall(SqlStdOperatorTable.CASE, enough, nth, rex.makeNullLiteral(nth.getType()));
  }

  private static RexNode withSafeFunction(RexOver over) {
    return over.accept(
        new RexShuttle() {
          @Override
          public SqlAggFunction visitOverAggFunction(SqlAggFunction function) {
            return SafeAggregates.replace(function, over.operands.get(0).getType(), over.getType());
          }
        });
  }
}
