package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.shape.ScoreShape;
import dev.stairjoin.rules.table.HostScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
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
    Pushdown pushed = Pushdown.apply(withSortedAccess(fields, cases), cases);
    return new ConfidenceJoin(
        rel.getCluster(),
        ConfidenceJoin.traits(rel, pushed.branches(), goal),
        pushed.inputs(),
        pushed.branches(),
        goal,
        rel.getRowType());
  }

  /** Replaces the scans of those of a host's tables that can be read best first. */
  private static Fields withSortedAccess(Fields fields, List<FlatJoin> branches) {
    List<RexNode> scores = branches.stream().map(branch -> branch.sortKeys().get(0)).toList();
    ImmutableBitSet scored = RelOptUtil.InputFinder.bits(scores, null);
    List<RelNode> inputs = new ArrayList<>(fields.inputs());
    for (int i = 0; i < inputs.size(); i++) {
      ImmutableBitSet own = scored.get(fields.offset(i), fields.offset(i + 1));
      HostScan scan = HostScan.of(Memo.operator(inputs.get(i)), own.shift(-fields.offset(i)));
      if (scan != null) {
        inputs.set(i, scan);
      }
    }
    return new Fields(inputs);
  }
}
