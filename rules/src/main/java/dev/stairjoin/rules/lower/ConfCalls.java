package dev.stairjoin.rules.lower;

import dev.stairjoin.sql.validate.ConfidenceOperators;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Finds CONF() and its kin in a plan that is not lowered yet. A call in a sub-query belongs to that
 * query.
 */
final class ConfCalls {
  private ConfCalls() {}

  static RelDataType type(RexBuilder rex) {
    RelDataTypeFactory types = rex.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(SqlTypeName.DOUBLE), true);
  }

  static RexNode create(RexBuilder rex, SqlOperator function) {
    RelDataTypeFactory types = rex.getTypeFactory();
    RelDataType type =
        function.equals(ConfidenceOperators.LINEAGE)
            ? types.createTypeWithNullability(types.createSqlType(SqlTypeName.VARCHAR), true)
            : type(rex);
    return rex.makeCall(type, function, List.of());
  }

  static boolean isCall(RexNode expression) {
    return expression instanceof RexCall call
        && ConfidenceOperators.MEASURES.contains(call.getOperator());
  }

  /** Returns whether an expression is CONF() itself, and not one of its kin. */
  static boolean isConf(RexNode expression) {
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

  /** Returns the function whose call fills a column of a query, or of every branch of a union. */
  static Optional<SqlOperator> filling(RelNode query, int column) {
    if (query instanceof Project project) {
      RexNode value = project.getProjects().get(column);
      if (value instanceof RexInputRef ref) {
        return filling(project.getInput(), ref.getIndex());
      }
      return isCall(value) ? Optional.of(((RexCall) value).getOperator()) : Optional.empty();
    }
    if (!keepsColumns(query)) {
      return Optional.empty();
    }
    List<Optional<SqlOperator>> found =
        query.getInputs().stream().map(input -> filling(input, column)).distinct().toList();
    return found.size() == 1 ? found.get(0) : Optional.empty();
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
