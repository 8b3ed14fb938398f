package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.shape.ScoreShape;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.jspecify.annotations.Nullable;

/** What the rules that make a {@link ConfidenceJoin} share. */
abstract class ConfidenceJoinRule<R extends RelNode> extends RelOptRule {
  /** The rules take no options, so they do without the generated Config of a RelRule. */
  @SuppressWarnings("deprecation")
  ConfidenceJoinRule(Class<R> matched, String description) {
    super(operand(matched, any()), description);
  }

  /** Returns the replacement, or null if the node is no ranked query. Throws why it cannot be. */
  abstract @Nullable RelNode rewrite(R rel, Flattener flattener);

  @Override
  public final void onMatch(RelOptRuleCall call) {
    R rel = call.rel(0);
    try {
      RelNode replacement = rewrite(rel, new Flattener(rel.getCluster().getRexBuilder()));
      if (replacement != null) {
        call.transformTo(replacement);
      }
    } catch (Refusal refusal) {
      call.getPlanner()
          .getContext()
          .maybeUnwrap(Refusals.class)
          .ifPresent(refusals -> refusals.add(refusal.reason()));
    }
  }

  /** Returns the join that replaces {@code rel}, given branches whose sort keys are set. */
  static ConfidenceJoin create(RelNode rel, Fields fields, List<FlatJoin> branches, Goal goal) {
    RexBuilder rex = rel.getCluster().getRexBuilder();
    List<FlatJoin> cases = new ArrayList<>();
    branches.forEach(branch -> new SharedRows(rex, fields).split(branch, cases));
    if (cases.isEmpty()) {
      throw new Refusal("its condition is never true");
    }
    cases.forEach(branch -> ScoreShape.of(branch.sortKeys().get(0), fields, branch.inputs()));
    Pushdown pushed = Pushdown.apply(fields, cases);
    return new ConfidenceJoin(
        rel.getCluster(),
        rel.getTraitSet().replace(Convention.NONE),
        pushed.inputs(),
        pushed.branches(),
        goal,
        rel.getRowType());
  }
}
