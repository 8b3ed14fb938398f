package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;

import dev.stairjoin.spark.interop.Catalyst;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** What the columns that projections compute stand for. */
record Definitions(Map<ExprId, Expression> byColumn) {
  static final Definitions NONE = new Definitions(Map.of());

  /** Columns that each use the one before twice expand to a size that doubles with each. */
  private static final int MOST_NODES = 2000;

  Definitions and(Definitions other) {
    Map<ExprId, Expression> both = new HashMap<>(byColumn);
    both.putAll(other.byColumn);
    return new Definitions(both);
  }

  /** The definitions of a projection's output, given these of its input. */
  Definitions under(Project project) {
    Map<ExprId, Expression> above = new HashMap<>();
    for (NamedExpression column : list(project.projectList())) {
      above.put(
          column.exprId(),
          expand(column instanceof Alias alias ? alias.child() : (Expression) column));
    }
    return new Definitions(above);
  }

  Expression expand(Expression expression) {
    Expression expanded =
        Catalyst.replace(
            expression, part -> part instanceof Attribute a ? byColumn.get(a.exprId()) : null);
    Refusal.unless(size(expanded) <= MOST_NODES, "an expression is too large");
    return expanded;
  }

  private static long size(Expression expression) {
    return 1 + Catalyst.children(expression).stream().mapToLong(Definitions::size).sum();
  }
}
