package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Comparison;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Turns a comparison of a score with a constant, in WHERE or ON, and the joins beneath it into one
 * node. The score must span two inputs or be a confidence; anything less is an ordinary filter.
 *
 * <pre>
 * Filter(r.p * s.p >= 0.9)               ConfidenceJoin(score=r.p * s.p, threshold=>= 0.9)
 *   Join(Scan(r), Scan(s))        =>       Scan(r)
 *                                          Scan(s)
 * </pre>
 */
public final class RankThresholdRule<R extends RelNode> extends ConfidenceJoinRule<R> {
  public static final RelOptRule FILTER = new RankThresholdRule<>(LogicalFilter.class, "Filter");
  public static final RelOptRule JOIN = new RankThresholdRule<>(LogicalJoin.class, "Join");

  private RankThresholdRule(Class<R> matched, String name) {
    super(matched, "RankThresholdRule(" + name + ")");
  }

  @Override
  @Nullable RelNode rewrite(R rel, Flattener flattener) {
    RexNode condition =
        rel instanceof LogicalFilter filter
            ? filter.getCondition()
            : ((LogicalJoin) rel).getCondition();
    if (!flattener.isPure(condition) || hasOrderedInput(rel)) {
      return null;
    }
    Refusal first = null;
    // Each conjunct in turn is tried as the threshold.
    for (RexNode conjunct : RelOptUtil.conjunctions(expand(rel, condition))) {
      Comparison comparison = Comparison.of(conjunct);
      try {
        RelNode join = comparison == null ? null : rewrite(rel, comparison);
        if (join != null) {
          return join;
        }
      } catch (Refusal refusal) {
        first = first == null ? refusal : first;
      }
    }
    if (first != null) {
      throw first;
    }
    return null;
  }

  private @Nullable RelNode rewrite(R rel, Comparison comparison) {
    if (rel instanceof LogicalJoin join && join.getJoinType() != JoinRelType.INNER) {
      return null;
    }
    Flattener flattener = new Flattener(rel.getCluster().getRexBuilder());
    List<FlatJoin> branches = new ArrayList<>();
    for (FlatJoin branch : flattener.flatten(rel)) {
      List<RexNode> score = flattener.substitute(List.of(comparison.value()), branch.outputs());
      branches.add(branch.withSortKeys(score));
    }
    Fields fields = flattener.fields();
    if (branches.stream().noneMatch(branch -> isScore(branch.sortKeys().get(0), fields))) {
      return null;
    }
    Direction direction = comparison.isLowerBound() ? Direction.DESCENDING : Direction.ASCENDING;
    List<RelFieldCollation> order =
        List.of(new RelFieldCollation(0, direction, NullDirection.LAST));
    return create(rel, fields, branches, new Goal(Goal.Kind.THRESHOLD, order, null, null));
  }

  private static RexNode expand(RelNode rel, RexNode condition) {
    return RexUtil.expandSearch(rel.getCluster().getRexBuilder(), null, condition);
  }

  /**
   * A filter keeps the order of a sorted subquery, and queries rely on it. Volcano may have turned
   * that sort into a trait.
   */
  private static boolean hasOrderedInput(RelNode rel) {
    RelNode input = rel;
    while (input instanceof Filter || input instanceof Project) {
      input = Memo.operator(input.getInput(0));
    }
    List<RelCollation> orders = rel.getTraitSet().getTraits(RelCollationTraitDef.INSTANCE);
    return input instanceof Sort
        || (orders != null && orders.stream().anyMatch(order -> !order.getKeys().isEmpty()));
  }

  private static boolean isScore(RexNode expression, Fields fields) {
    if (Integer.bitCount(fields.inputsOf(expression)) > 1) {
      return true;
    }
    for (int field : RelOptUtil.InputFinder.bits(expression)) {
      if (fields.inputs().get(fields.inputOf(field)) instanceof SourceScan scan
          && scan.isConfidence(fields.positionOf(field))) {
        return true;
      }
    }
    return false;
  }
}
