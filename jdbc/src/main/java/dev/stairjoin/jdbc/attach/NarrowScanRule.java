package dev.stairjoin.jdbc.attach;

import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalFilter;

/** Tells a scan outside any ranked join of the filter above it. The filter stays. */
final class NarrowScanRule extends RelOptRule {
  static final RelOptRule INSTANCE = new NarrowScanRule();

  @SuppressWarnings("deprecation") // Its replacement needs an annotation processor.
  private NarrowScanRule() {
    super(operand(LogicalFilter.class, operand(AttachedScan.class, none())), "NarrowScanRule");
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    LogicalFilter filter = call.rel(0);
    AttachedScan scan = call.rel(1);
    AttachedScan narrowed = scan.narrowedBy(RelOptUtil.conjunctions(filter.getCondition()));
    if (!narrowed.deepEquals(scan)) {
      call.transformTo(filter.copy(filter.getTraitSet(), List.of(narrowed)));
    }
  }
}
