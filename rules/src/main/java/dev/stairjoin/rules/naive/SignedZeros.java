package dev.stairjoin.rules.naive;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelShuttleImpl;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/**
 * Makes sorts treat -0.0 and 0.0 as the tie that they are in SQL. Calcite puts one before the
 * other, which overrules the next sort key.
 */
final class SignedZeros extends RelShuttleImpl {
  @Override
  public RelNode visit(LogicalSort original) {
    LogicalSort sort = (LogicalSort) super.visit(original);
    RexBuilder rex = sort.getCluster().getRexBuilder();
    List<RexNode> columns = new ArrayList<>(rex.identityProjects(sort.getRowType()));
    int visible = columns.size();
    List<RelFieldCollation> order = new ArrayList<>(sort.getCollation().getFieldCollations());
    for (int i = 0; i + 1 < order.size(); i++) {
      RexNode key = columns.get(order.get(i).getFieldIndex());
      if (SqlTypeUtil.isApproximateNumeric(key.getType())) {
        RexNode zero = rex.makeZeroLiteral(key.getType());
        RexNode isZero =
            rex.makeCall(
                SqlStdOperatorTable.EQUALS, rex.makeCall(SqlStdOperatorTable.ABS, key), zero);
        order.set(i, order.get(i).withFieldIndex(columns.size()));
        columns.add(rex.makeCall(SqlStdOperatorTable.CASE, isZero, zero, key));
      }
    }
    if (columns.size() == visible) {
      return sort;
    }
    RelNode keyed =
        LogicalProject.create(sort.getInput(), List.of(), columns, (List<String>) null, Set.of());
    RelNode sorted = LogicalSort.create(keyed, RelCollations.of(order), sort.offset, sort.fetch);
    return RelOptUtil.createProject(sorted, Util.range(visible));
  }
}
