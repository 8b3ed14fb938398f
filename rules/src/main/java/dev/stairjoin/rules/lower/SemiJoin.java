package dev.stairjoin.rules.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Restates IN or EXISTS as a join with the sub-query's distinct keys, before either is lowered. A
 * row then has at most one partner, whose event is that some row of the sub-query matches.
 */
final class SemiJoin {
  private final RelNode outer;
  private final Set<CorrelationId> variables;
  private final RexBuilder rex;

  /** Pairs of expressions that must be equal: of the outer row, and of the sub-query's row. */
  private final List<RexNode> outerKeys = new ArrayList<>();

  private final List<RexNode> innerKeys = new ArrayList<>();

  private SemiJoin(RelNode outer, Set<CorrelationId> variables) {
    this.outer = outer;
    this.variables = variables;
    this.rex = outer.getCluster().getRexBuilder();
  }

  /** Returns the rows of {@code outer} that pass, where {@code variables} stand for such a row. */
  static RelNode of(RelNode outer, RexSubQuery query, Set<CorrelationId> variables) {
    RelNode joined = new SemiJoin(outer, variables).join(query);
    return Projection.ofFirst(joined, outer.getRowType().getFieldCount()).build();
  }

  private RelNode join(RexSubQuery query) {
    outerKeys.addAll(query.getOperands());
    for (int i = 0; i < outerKeys.size(); i++) {
      innerKeys.add(rex.makeInputRef(query.rel, i));
    }
    RelNode keys = distinctKeys(liftEqualities(query.rel));
    int width = outer.getRowType().getFieldCount();
    List<RexNode> equalities = new ArrayList<>();
    for (int i = 0; i < outerKeys.size(); i++) {
      RexNode key = RexUtil.shift(rex.makeInputRef(keys, i), width);
      equalities.add(rex.makeCall(SqlStdOperatorTable.EQUALS, outerKeys.get(i), key));
    }
    RexNode condition = RexUtil.composeConjunction(rex, equalities);
    if (!Correlation.occursIn(keys, variables)) {
      return LogicalJoin.create(outer, keys, List.of(), condition, Set.of(), JoinRelType.INNER);
    }
    // Other sub-queries of the same WHERE share the variable, so this one gets its own.
    CorrelationId id = outer.getCluster().createCorrel();
    RexNode row = rex.makeCorrel(outer.getRowType(), id);
    Correlation renamed =
        new Correlation(
            variables, access -> rex.makeFieldAccess(row, access.getField().getIndex()));
    RelNode lateral = renamed.rewrite(keys);
    return LogicalFilter.create(
        LogicalCorrelate.create(
            outer, lateral, List.of(), id, renamed.columns(), JoinRelType.INNER),
        condition);
  }

  /** Turns the correlated equalities of the sub-query's WHERE into keys, and returns the rest. */
  private RelNode liftEqualities(RelNode query) {
    if (query instanceof Project project
        && project.getVariablesSet().isEmpty()
        && !ConfCalls.occurIn(project)
        && !RexOver.containsOver(project.getProjects(), null)) {
      innerKeys.replaceAll(key -> RelOptUtil.pushPastProject(key, project));
      return liftEqualities(project.getInput());
    }
    if (query instanceof Aggregate groups
        && groups.getAggCallList().isEmpty()
        && groups.getGroupSets().size() == 1
        && groups.getGroupCount() == groups.getInput().getRowType().getFieldCount()) {
      return liftEqualities(groups.getInput());
    }
    if (!(query instanceof Filter filter)) {
      return query;
    }
    List<RexNode> rest = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (!(conjunct instanceof RexCall call
          && call.isA(SqlKind.EQUALS)
          && RexUtil.SubQueryFinder.find(call) == null
          && !ConfCalls.occurIn(call)
          && (lift(call.operands.get(0), call.operands.get(1))
              || lift(call.operands.get(1), call.operands.get(0))))) {
        rest.add(conjunct);
      }
    }
    return rest.isEmpty()
        ? filter.getInput()
        : filter.copy(
            filter.getTraitSet(), filter.getInput(), RexUtil.composeConjunction(rex, rest));
  }

  private boolean lift(RexNode outside, RexNode inside) {
    if (!Correlation.occursIn(outside, variables)
        || RexUtil.containsInputRef(outside)
        || Correlation.occursIn(inside, variables)) {
      return false;
    }
    outerKeys.add(
        outside.accept(
            new Correlation(
                variables, access -> rex.makeInputRef(outer, access.getField().getIndex()))));
    innerKeys.add(inside);
    return true;
  }

  /** Keys are merged in the type that they are compared in, so that no two equal the same value. */
  private RelNode distinctKeys(RelNode rows) {
    for (int i = 0; i < innerKeys.size(); i++) {
      RelDataType inner = innerKeys.get(i).getType();
      RelDataType other = outerKeys.get(i).getType();
      RelDataType common = rex.getTypeFactory().leastRestrictive(List.of(inner, other));
      if (common != null && !SqlTypeUtil.isCharacter(common)) {
        innerKeys.set(i, rex.ensureType(common, innerKeys.get(i), true));
        outerKeys.set(i, rex.ensureType(common, outerKeys.get(i), true));
      }
    }
    // With no key at all, an empty sub-query would still give one row.
    List<RexNode> keys = innerKeys.isEmpty() ? List.of(rex.makeLiteral(true)) : innerKeys;
    return Merge.distinct(
        LogicalProject.create(rows, List.of(), keys, (List<String>) null, Set.of()));
  }
}
