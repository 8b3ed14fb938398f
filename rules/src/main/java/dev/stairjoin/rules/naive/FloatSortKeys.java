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
 * Mends two faults of Calcite's sorts on floating-point keys. It puts -0.0 before 0.0, a tie in
 * SQL, which overrules the next key. And it compares a sole key as a BigDecimal, which fails on NaN
 * and the infinities, so such a key is given twice.
 */
final class FloatSortKeys extends RelShuttleImpl {
  @Override
  public RelNode visit(LogicalSort original) {
    LogicalSort sort = (LogicalSort) super.visit(original);
    RexBuilder rex = sort.getCluster().getRexBuilder();
    List<RexNode> columns = new ArrayList<>(rex.identityProjects(sort.getRowType()));
    int visible = columns.size();
    List<RelFieldCollation> order = new ArrayList<>(sort.getCollation().getFieldCollations());
    if (order.size() == 1
        && SqlTypeUtil.isApproximateNumeric(columns.get(order.get(0).getFieldIndex()).getType())) {
      order.add(order.get(0));
    }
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
