package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/** Builds a SELECT DISTINCT whose CONF() is that of the merged row, and no part of its key. */
final class DistinctRows {
  private DistinctRows() {}

  /** Returns the distinct rows of a select list, or null if that does not use CONF(). */
  static @Nullable RelNode mergingConfidence(RelNode selectList) {
    if (!(selectList instanceof Project project)) {
      return null;
    }
    for (int used : RelOptUtil.InputFinder.bits(project.getProjects(), null)) {
      if (ConfCalls.affect(project.getInput(), used)) {
        throw Refusal.of("DISTINCT together with QUALIFY");
      }
    }
    if (!ConfCalls.occurIn(project)) {
      return null;
    }
    RexBuilder rex = project.getCluster().getRexBuilder();
    List<RexNode> keys =
        new ArrayList<>(
            project.getProjects().stream().filter(item -> !ConfCalls.occurIn(item)).toList());
    List<String> names =
        project.getNamedProjects().stream()
            .filter(item -> !ConfCalls.occurIn(item.left))
            .map(item -> item.right)
            .toList();
    if (keys.isEmpty()) {
      // With no key at all, an empty input would still give one row.
      keys.add(rex.makeLiteral(true));
    }
    RelNode rows =
        LogicalProject.create(
            project.getInput(),
            project.getHints(),
            keys,
            names.isEmpty() ? List.of("$any") : names,
            project.getVariablesSet());
    RelNode merged = Merge.distinct(rows);
    RexShuttle overKeys =
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            return keys.contains(call)
                ? rex.makeInputRef(merged, keys.indexOf(call))
                : super.visitCall(call);
          }

          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            if (!keys.contains(ref)) {
              throw new StairjoinException(
                  "Under DISTINCT, CONF() belongs to the merged row, so it cannot be combined with column "
                      + project.getInput().getRowType().getFieldNames().get(ref.getIndex())
                      + ", which is not selected");
            }
            return rex.makeInputRef(merged, keys.indexOf(ref));
          }
        };
    List<RexNode> items =
        project.getProjects().stream()
            .map(
                item ->
                    keys.contains(item)
                        ? rex.makeInputRef(merged, keys.indexOf(item))
                        : item.accept(overKeys))
            .toList();
    return LogicalProject.create(merged, List.of(), items, project.getRowType(), Set.of());
  }
}
