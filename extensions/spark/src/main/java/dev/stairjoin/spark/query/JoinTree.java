package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;

import dev.stairjoin.spark.interop.Catalyst;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;

/**
 * Inner joins, with any projections and filters between them, seen as one join of many inputs. Its
 * conditions and outputs are restated over the columns of those inputs.
 */
public final class JoinTree {
  /** The core keeps sets of inputs in the bits of an int. */
  private static final int MOST_INPUTS = 30;

  private final LogicalPlan root;
  private final List<JoinInput> inputs = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private final Definitions outputs;

  /** Flattens a plan that {@link #isJoin is a join}, or refuses. */
  JoinTree(LogicalPlan root) {
    this.root = root;
    outputs = flatten(root);
    Refusal.unless(inputs.size() <= MOST_INPUTS, "it has more than " + MOST_INPUTS + " inputs");
    Map<ExprId, JoinInput> owners = new HashMap<>();
    for (JoinInput input : inputs) {
      for (Attribute column : input.allColumns()) {
        Refusal.unless(
            owners.computeIfAbsent(column.exprId(), id -> input) == input,
            "two inputs share a column");
      }
    }
    Refusal.unless(!PartitionPruning.appliesTo(this), "Spark prunes its partitions dynamically");
  }

  static boolean isJoin(LogicalPlan plan) {
    if (plan instanceof Join join) {
      return join.joinType() instanceof InnerLike;
    }
    return (plan instanceof Project
            || plan instanceof Filter
            || plan instanceof RepartitionOperation)
        && isJoin(plan.children().head());
  }

  private Definitions flatten(LogicalPlan plan) {
    if (!isJoin(plan)) {
      inputs.add(new JoinInput(plan));
      return Definitions.NONE;
    }
    list(plan.expressions()).forEach(Repeatability::check);
    Definitions below = Definitions.NONE;
    for (LogicalPlan child : list(plan.children())) {
      below = below.and(flatten(child));
    }
    if (plan instanceof Project project) {
      return below.under(project);
    }
    if (!(plan instanceof RepartitionOperation)) {
      for (Expression condition : list(plan.expressions())) {
        conditions.addAll(Catalyst.conjuncts(below.expand(condition)));
      }
    }
    return below;
  }

  /** The plan as the query has it. */
  public LogicalPlan root() {
    return root;
  }

  /** That plan, with other plans in place of the inputs. */
  public LogicalPlan over(List<LogicalPlan> replacements) {
    return over(root, replacements.iterator());
  }

  private static LogicalPlan over(LogicalPlan plan, Iterator<LogicalPlan> replacements) {
    return isJoin(plan)
        ? plan.mapChildren(child -> over(child, replacements))
        : replacements.next();
  }

  public List<JoinInput> inputs() {
    return inputs;
  }

  /** The conjuncts of all joins and filters, in the order in which Spark would test them. */
  public List<Expression> conditions() {
    return conditions;
  }

  /** Restates an expression over the root's output as one over the inputs' columns. */
  public Expression expand(Expression expression) {
    return outputs.expand(expression);
  }

  /** The bit set of the inputs whose columns an expression reads. */
  public int inputsOf(Expression expression) {
    return Catalyst.inputsOf(expression, inputs.stream().map(JoinInput::allColumns).toList());
  }
}
