package dev.stairjoin.rules.lineage;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.logical.WholeJoin;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Decides how each merge of a plan runs, from what the operators above it need. */
public final class MergePlanner {
  private final Settings settings;

  private MergePlanner(Settings settings) {
    this.settings = settings;
  }

  /**
   * Plans the merges of a query that has no sub-queries left.
   *
   * @param rankRules finds the ranked joins, which may by then include those of safe plans
   */
  public static RelNode plan(RelNode rel, UnaryOperator<RelNode> rankRules) {
    if (!hasMerge(rel)) {
      return rankRules.apply(rel);
    }
    Settings settings = Settings.of(rel.getCluster());
    RelNode ranked = rankRules.apply(new MergePlanner(settings).visit(rel, all(rel), Cut.NONE));
    return settings.rewrite() ? feed(ranked) : ranked;
  }

  private static boolean hasMerge(RelNode rel) {
    return rel instanceof ConfidenceMerge
        || rel.getInputs().stream().anyMatch(MergePlanner::hasMerge);
  }

  /** Hands the joins below merges to the ranked executor, which boxes no row. */
  private static RelNode feed(RelNode rel) {
    return withInputs(
        rel,
        rel.getInputs().stream()
            .map(input -> feed(rel instanceof ConfidenceMerge ? WholeJoin.of(input) : input))
            .toList());
  }

  /** Rewrites a relation, of which only the columns {@code used} are read. */
  private RelNode visit(RelNode rel, ImmutableBitSet used, Cut cut) {
    if (rel instanceof ConfidenceMerge merge) {
      return visitMerge(merge, used, settings.rewrite() ? cut : Cut.NONE);
    }
    if (rel instanceof Project project) {
      List<RexNode> items = used.asList().stream().map(project.getProjects()::get).toList();
      return visitInput(rel, RelOptUtil.InputFinder.bits(items, null), cut.below(project));
    }
    if (rel instanceof Filter filter) {
      return visitInput(
          rel, used.union(RelOptUtil.InputFinder.bits(filter.getCondition())), cut.below(filter));
    }
    if (rel instanceof Sort sort) {
      return visitInput(
          rel, used.union(ImmutableBitSet.of(sort.getCollation().getKeys())), cut.below(sort));
    }
    if (rel instanceof Join join && isLeftThenRight(rel)) {
      return visitSides(rel, used.union(RelOptUtil.InputFinder.bits(join.getCondition())));
    }
    if (rel instanceof Correlate lateral && isLeftThenRight(rel)) {
      return visitSides(rel, used.union(lateral.getRequiredColumns()));
    }
    boolean aligned = rel instanceof Union union && union.all;
    return withInputs(
        rel,
        rel.getInputs().stream()
            .map(input -> visit(input, aligned ? used : all(input), Cut.NONE))
            .toList());
  }

  private RelNode visitMerge(ConfidenceMerge merge, ImmutableBitSet used, Cut cut) {
    Merging merging = merge.merging;
    boolean confidence = !used.get(merging.confidenceColumn(), merging.lineageColumn()).isEmpty();
    boolean lineage = used.get(merging.lineageColumn());
    RelNode input = visit(merge.getInput(), all(merge.getInput()), Cut.NONE);
    if (settings.rewrite() && settings.precision().independent() && !lineage) {
      RelNode safe = SafePlan.of(merge, input);
      if (safe != null) {
        return safe;
      }
    }
    return ConfidenceMerge.create(
        input, merging, cut.demand(merging.confidenceColumn(), confidence, lineage));
  }

  private RelNode visitInput(RelNode rel, ImmutableBitSet used, Cut cut) {
    return withInputs(rel, List.of(visit(rel.getInput(0), used, cut)));
  }

  private RelNode visitSides(RelNode join, ImmutableBitSet used) {
    int left = width(join.getInput(0));
    return withInputs(
        join,
        List.of(
            visit(join.getInput(0), used.get(0, left), Cut.NONE),
            visit(join.getInput(1), used.get(left, width(join)).shift(-left), Cut.NONE)));
  }

  private static boolean isLeftThenRight(RelNode join) {
    return join instanceof Join plain
        ? plain.getJoinType().projectsRight()
            && width(join) == width(join.getInput(0)) + width(join.getInput(1))
        : ((Correlate) join).getJoinType().projectsRight();
  }

  private static RelNode withInputs(RelNode rel, List<RelNode> inputs) {
    return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
  }

  private static ImmutableBitSet all(RelNode rel) {
    return ImmutableBitSet.range(width(rel));
  }

  private static int width(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }
}
