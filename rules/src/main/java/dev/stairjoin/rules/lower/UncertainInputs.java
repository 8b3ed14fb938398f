package dev.stairjoin.rules.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Answers where the uncertain tables are in a plan that is not lowered yet. */
final class UncertainInputs {
  private UncertainInputs() {}

  /** Returns whether any row of {@code rel} depends on an uncertain one. */
  static boolean feed(RelNode rel) {
    if (rel instanceof TableScan scan) {
      return TableLineage.confidenceColumn(scan) >= 0;
    }
    if (rel instanceof Boundary table && (table.scored || table.confidenceColumn() >= 0)) {
      return true;
    }
    return rel.getInputs().stream().anyMatch(UncertainInputs::feed) || subQueryIn(rel) != null;
  }

  /** Returns an uncertain sub-query among the expressions of this one operator, if any. */
  static @Nullable RexSubQuery subQueryIn(RelNode rel) {
    return subQueryIn(shuttle -> rel.accept(shuttle));
  }

  static @Nullable RexSubQuery subQueryIn(RexNode expression) {
    return subQueryIn(shuttle -> expression.accept(shuttle));
  }

  private static @Nullable RexSubQuery subQueryIn(Consumer<RexShuttle> traversal) {
    List<RexSubQuery> found = new ArrayList<>();
    traversal.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery query) {
            boolean ordinaryValue =
                query.getKind() == SqlKind.SCALAR_QUERY && aggregates(query.rel);
            if (!ordinaryValue && feed(query.rel)) {
              found.add(query);
            }
            return super.visitSubQuery(query);
          }
        });
    return found.isEmpty() ? null : found.get(0);
  }

  /** Returns whether an outer join below has an optional side that is uncertain. */
  static boolean areOptional(RelNode rel) {
    JoinRelType type =
        rel instanceof Join join
            ? join.getJoinType()
            : rel instanceof Correlate lateral ? lateral.getJoinType() : JoinRelType.INNER;
    return (type.generatesNullsOnLeft() && feed(rel.getInput(0)))
        || (type.generatesNullsOnRight() && feed(rel.getInput(1)))
        || rel.getInputs().stream().anyMatch(UncertainInputs::areOptional);
  }

  /** Returns whether a column only passes on CONF(), or a column that is a confidence already. */
  static boolean passThrough(RelNode rel, int column, String name) {
    if (rel instanceof TableScan scan) {
      return column == TableLineage.confidenceColumn(scan)
          || rel.getRowType().getFieldNames().get(column).equalsIgnoreCase(name);
    }
    if (rel instanceof Boundary table && column == table.confidenceColumn()) {
      return true;
    }
    if (rel instanceof Project project) {
      RexNode value = project.getProjects().get(column);
      if (RexUtil.isLosslessCast(value)
          || (value.isA(SqlKind.CAST) && value.getType().getSqlTypeName() == SqlTypeName.DOUBLE)) {
        value = ((RexCall) value).getOperands().get(0);
      }
      return ConfCalls.isConf(value)
          || (value instanceof RexInputRef ref
              && passThrough(project.getInput(), ref.getIndex(), name));
    }
    if (rel instanceof Join || rel instanceof Correlate) {
      int left = rel.getInput(0).getRowType().getFieldCount();
      return column < left
          ? passThrough(rel.getInput(0), column, name)
          : passThrough(rel.getInput(1), column - left, name);
    }
    if (rel instanceof Aggregate groups) {
      return column < groups.getGroupCount()
          && passThrough(groups.getInput(), groups.getGroupSet().nth(column), name);
    }
    return (rel instanceof Boundary
            || rel instanceof Filter
            || rel instanceof Sort
            || rel instanceof Sample
            || rel instanceof Union)
        && rel.getInputs().stream().allMatch(input -> passThrough(input, column, name));
  }

  private static boolean aggregates(RelNode query) {
    return (query instanceof Aggregate groups && !groups.getAggCallList().isEmpty())
        || (query instanceof SingleRel single && aggregates(single.getInput()));
  }
}
