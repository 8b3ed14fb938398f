package dev.stairjoin.rules.logical;

import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Moves a projection into the ranked join beneath it, which then fetches only the columns returned.
 *
 * <pre>
 * Project(a)                      =>     ConfidenceJoin(select=r.a)
 *   ConfidenceJoin(select=r.a, r.b, s.c)
 * </pre>
 */
public final class MergeProjectRule extends ConfidenceJoinRule<LogicalProject> {
  public static final RelOptRule INSTANCE = new MergeProjectRule();

  private MergeProjectRule() {
    super(LogicalProject.class, "MergeProjectRule");
  }

  @Override
  @Nullable RelNode rewrite(LogicalProject project, Flattener flattener) {
    List<RexNode> projects = project.getProjects();
    if (!(project.getInput().stripped() instanceof ConfidenceJoin join)
        || projects.isEmpty()
        || !projects.stream().allMatch(flattener::isPure)) {
      return null;
    }
    Folding folding = new Folding(project.getCluster().getRexBuilder(), Map.of());
    List<FlatJoin> branches =
        join.branches().stream()
            .map(b -> b.withOutputs(folding.apply(flattener.substitute(projects, b.outputs()))))
            .toList();
    Pushdown pushed = Pushdown.apply(join.fields(), branches);
    return new ConfidenceJoin(
        project.getCluster(),
        project.getTraitSet().replace(Convention.NONE),
        pushed.inputs(),
        pushed.branches(),
        join.goal(),
        project.getRowType());
  }
}
