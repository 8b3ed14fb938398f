package dev.stairjoin.rules.lineage;

import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Comparison;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * The filters, and the limit after them, that a relation's rows are about to meet.
 *
 * @param limit a sort that keeps the rows with the highest {@code rank}
 */
record Cut(List<RexNode> conjuncts, @Nullable Sort limit, @Nullable RexNode rank) {
  static final Cut NONE = new Cut(List.of(), null, null);

  Cut below(Sort sort) {
    if (sort.fetch == null && sort.offset == null) {
      return new Cut(conjuncts, null, null);
    }
    List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
    return sort.fetch != null
            && !keys.isEmpty()
            && keys.get(0).direction.isDescending()
            && keys.get(0).nullDirection == RelFieldCollation.NullDirection.LAST
        ? new Cut(List.of(), sort, RexInputRef.of(keys.get(0).getFieldIndex(), sort.getRowType()))
        : NONE;
  }

  Cut below(Filter filter) {
    List<RexNode> own = RelOptUtil.conjunctions(filter.getCondition());
    return new Cut(Stream.concat(conjuncts.stream(), own.stream()).toList(), limit, rank);
  }

  Cut below(Project project) {
    List<RexNode> items = project.getProjects();
    if (RexOver.containsOver(items, null) || !items.stream().allMatch(RexUtil::isDeterministic)) {
      return NONE;
    }
    return new Cut(
        RelOptUtil.pushPastProject(conjuncts, project),
        limit,
        rank == null ? null : RelOptUtil.pushPastProject(rank, project));
  }

  /** Returns what this cut means for a merge whose confidence is in {@code column}. */
  Demand demand(int column, boolean confidence, boolean lineage) {
    List<RexNode> thresholds =
        conjuncts.stream().flatMap(conjunct -> thresholdIn(conjunct, column)).toList();
    // Any other filter may drop some of the best rows, and so let worse ones in.
    if (limit != null
        && rank != null
        && is(rank, column)
        && thresholds.size() == conjuncts.size()) {
      return new Demand(true, lineage, null, limit.offset, limit.fetch);
    }
    RexNode threshold = thresholds.isEmpty() ? null : thresholds.get(0);
    return new Demand(confidence, lineage, threshold, null, null);
  }

  private static Stream<RexNode> thresholdIn(RexNode conjunct, int column) {
    Comparison comparison = Comparison.of(conjunct);
    return comparison != null && comparison.isLowerBound() && is(comparison.value(), column)
        ? Stream.of(comparison.constant())
        : Stream.empty();
  }

  private static boolean is(RexNode expression, int column) {
    return Casts.strip(expression) instanceof RexInputRef ref && ref.getIndex() == column;
  }
}
