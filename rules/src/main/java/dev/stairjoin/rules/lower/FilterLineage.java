package dev.stairjoin.rules.lower;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * Traces WHERE and HAVING. An uncertain IN or EXISTS adds an event to the row, which a CONF() in
 * the same condition includes.
 */
final class FilterLineage {
  private FilterLineage() {}

  static Traced of(Filter filter) {
    List<RexNode> plain = new ArrayList<>();
    List<RexSubQuery> tests = new ArrayList<>();
    List<RexNode> measured = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      RexSubQuery query = UncertainInputs.subQueryIn(conjunct);
      if (query == null) {
        (ConfCalls.occurIn(conjunct) ? measured : plain).add(conjunct);
      } else if (query.equals(conjunct) && isSemiJoin(query)) {
        tests.add(query);
      } else {
        throw Refusal.ofSubQuery(query, conjunct);
      }
    }
    if (!tests.isEmpty()) {
      RelNode rows = where(filter, filter.getInput(), plain);
      for (RexSubQuery test : tests) {
        rows = SemiJoin.of(rows, test, filter.getVariablesSet());
      }
      return Lowering.trace(where(filter, rows, measured));
    }
    Traced input = Lowering.trace(filter.getInput());
    if (measured.isEmpty() || !input.isEntangled()) {
      return Lowering.apply(filter, input);
    }
    // The other conjuncts may be a join's condition, so they go below the solver.
    Traced passed =
        plain.isEmpty() ? input : Lowering.apply(where(filter, filter.getInput(), plain), input);
    return Lowering.apply(
        where(filter, filter.getInput(), measured),
        passed.measurable(filter.getRowType().getFieldCount()));
  }

  private static boolean isSemiJoin(RexSubQuery query) {
    return (query.isA(SqlKind.IN) || query.isA(SqlKind.EXISTS))
        && query.getOperands().stream()
            .noneMatch(o -> ConfCalls.occurIn(o) || RexUtil.SubQueryFinder.find(o) != null);
  }

  private static RelNode where(Filter model, RelNode input, List<RexNode> conjuncts) {
    return conjuncts.isEmpty()
        ? input
        : model.copy(
            model.getTraitSet(),
            input,
            RexUtil.composeConjunction(model.getCluster().getRexBuilder(), conjuncts));
  }
}
