package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;
import static dev.stairjoin.spark.interop.Scala.seq;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.jspecify.annotations.Nullable;

/**
 * One input of a join: a projection of some <em>source</em> rows. The score is traced through that
 * projection, because a scan can skip data only by a floor on a stored column.
 */
public final class JoinInput {
  private final LogicalPlan source;
  private final List<NamedExpression> columns;
  private final Definitions definitions;

  JoinInput(LogicalPlan plan) {
    LogicalPlan rows = withoutShuffles(plan);
    Repeatability.check(rows);
    if (rows instanceof Project project) {
      source = project.child();
      columns = list(project.projectList());
      definitions = Definitions.NONE.under(project);
    } else {
      source = rows;
      columns = list(rows.output());
      definitions = Definitions.NONE;
    }
  }

  /** Where rows lie makes no difference to a join's result, and moving all of them is the cost. */
  private static LogicalPlan withoutShuffles(LogicalPlan plan) {
    list(plan.expressions()).forEach(Repeatability::check);
    return plan instanceof RepartitionOperation
        ? withoutShuffles(plan.children().head())
        : plan.mapChildren(JoinInput::withoutShuffles);
  }

  public LogicalPlan source() {
    return source;
  }

  /** The columns that the join sees. */
  public List<Attribute> output() {
    return columns.stream().map(NamedExpression::toAttribute).toList();
  }

  /** Those, and the columns of the source. */
  List<Attribute> allColumns() {
    return Stream.concat(output().stream(), list(source.output()).stream()).toList();
  }

  /** Restates what an expression reads of this input over the columns of the source. */
  Expression trace(Expression expression) {
    return definitions.expand(expression);
  }

  /** The rows that pass a floor, with the term among their columns. Both are over the source. */
  public LogicalPlan rows(@Nullable Expression floor, @Nullable NamedExpression term) {
    List<NamedExpression> all = new ArrayList<>(columns);
    if (term != null && columns.stream().noneMatch(c -> c.exprId().equals(term.exprId()))) {
      all.add(term);
    }
    return new Project(seq(all), floor == null ? source : new Filter(floor, source));
  }
}
