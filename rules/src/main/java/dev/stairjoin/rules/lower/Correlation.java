package dev.stairjoin.rules.lower;

import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/** Replaces a sub-query's references to the row of the query around it, at any depth. */
final class Correlation extends RexShuttle {
  private final Set<CorrelationId> variables;
  private final Function<RexFieldAccess, RexNode> replacement;
  private final ImmutableBitSet.Builder columns = ImmutableBitSet.builder();

  Correlation(Set<CorrelationId> variables, Function<RexFieldAccess, RexNode> replacement) {
    this.variables = variables;
    this.replacement = replacement;
  }

  static boolean occursIn(RexNode expression, Set<CorrelationId> variables) {
    Correlation search = new Correlation(variables, access -> access);
    expression.accept(search);
    return !search.columns().isEmpty();
  }

  static boolean occursIn(RelNode rel, Set<CorrelationId> variables) {
    Correlation search = new Correlation(variables, access -> access);
    search.rewrite(rel);
    return !search.columns().isEmpty();
  }

  /** The columns of the outer row that have been met. */
  ImmutableBitSet columns() {
    return columns.build();
  }

  RelNode rewrite(RelNode rel) {
    return rel.accept(
        new RelHomogeneousShuttle() {
          @Override
          public RelNode visit(RelNode node) {
            return super.visit(node).accept(Correlation.this);
          }
        });
  }

  @Override
  public RexNode visitFieldAccess(RexFieldAccess access) {
    if (access.getReferenceExpr() instanceof RexCorrelVariable row && variables.contains(row.id)) {
      columns.set(access.getField().getIndex());
      return replacement.apply(access);
    }
    return super.visitFieldAccess(access);
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery query) {
    return ((RexSubQuery) super.visitSubQuery(query)).clone(rewrite(query.rel));
  }
}
