package dev.stairjoin.rules.logical;

import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;

/**
 * Moves a projection into the ranked join beneath it, which then fetches only the columns returned.
 *
 * <pre>
 * Project(a)                      =>     ConfidenceJoin(select=r.a)
 *   ConfidenceJoin(select=r.a, r.b, s.c)
 * </pre>
 */
public final class MergeProjectRule extends RelOptRule {
  public static final RelOptRule INSTANCE = new MergeProjectRule();

  @SuppressWarnings("deprecation") // As in ConfidenceJoinRule.
  private MergeProjectRule() {
    super(
        operand(LogicalProject.class, operand(ConfidenceJoin.class, Convention.NONE, any())),
        "MergeProjectRule");
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    LogicalProject project = call.rel(0);
    ConfidenceJoin join = call.rel(1);
    Flattener flattener = new Flattener(project.getCluster().getRexBuilder());
    List<RexNode> projects = project.getProjects();
    if (projects.isEmpty() || !projects.stream().allMatch(flattener::isPure)) {
      return;
    }
    Folding folding = new Folding(project.getCluster().getRexBuilder(), Map.of());
    List<FlatJoin> branches =
        join.branches().stream()
            .map(b -> b.withOutputs(folding.apply(flattener.substitute(projects, b.outputs()))))
            .toList();
    Pushdown pushed = Pushdown.apply(join.fields(), branches);
    call.transformTo(
        new ConfidenceJoin(
            project.getCluster(),
            ConfidenceJoin.traits(project, pushed.branches(), join.goal()),
            pushed.inputs(),
            pushed.branches(),
            join.goal(),
            project.getRowType()));
  }
}
