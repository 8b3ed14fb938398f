package dev.stairjoin.rules.lower;

import dev.stairjoin.sql.validate.ConfidenceOperators;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.type.SqlTypeName;

/** Finds CONF() in a plan that is not lowered yet. A call in a sub-query belongs to that query. */
final class ConfCalls {
  private ConfCalls() {}

  static RelDataType type(RexBuilder rex) {
    RelDataTypeFactory types = rex.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(SqlTypeName.DOUBLE), true);
  }

  static RexNode create(RexBuilder rex) {
    return rex.makeCall(type(rex), ConfidenceOperators.CONF, List.of());
  }

  static boolean isCall(RexNode expression) {
    return expression instanceof RexCall call
        && call.getOperator().equals(ConfidenceOperators.CONF);
  }

  static boolean occurIn(RexNode expression) {
    return occurIn(shuttle -> expression.accept(shuttle));
  }

  /** Returns whether the expressions of this one operator call CONF(). */
  static boolean occurIn(RelNode rel) {
    return occurIn(shuttle -> rel.accept(shuttle));
  }

  private static boolean occurIn(Consumer<RexShuttle> traversal) {
    List<RexCall> found = new ArrayList<>();
    traversal.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (isCall(call)) {
              found.add(call);
            }
            return super.visitCall(call);
          }
        });
    return !found.isEmpty();
  }

  /** Returns whether a column of a query, or of every branch of a union, is its own CONF(). */
  static boolean fill(RelNode query, int column) {
    if (query instanceof Project project) {
      RexNode value = project.getProjects().get(column);
      return isCall(value)
          || (value instanceof RexInputRef ref && fill(project.getInput(), ref.getIndex()));
    }
    return keepsColumns(query) && query.getInputs().stream().allMatch(input -> fill(input, column));
  }

  /**
   * Returns whether a column of a query, or of any branch of a union, depends on its own CONF().
   */
  static boolean affect(RelNode query, int column) {
    if (query instanceof Project project) {
      RexNode value = project.getProjects().get(column);
      return occurIn(value)
          || RelOptUtil.InputFinder.bits(value).asList().stream()
              .anyMatch(used -> affect(project.getInput(), used));
    }
    return keepsColumns(query)
        && query.getInputs().stream().anyMatch(input -> affect(input, column));
  }

  private static boolean keepsColumns(RelNode rel) {
    return rel instanceof Filter || rel instanceof Sort || rel instanceof Union;
  }
}
