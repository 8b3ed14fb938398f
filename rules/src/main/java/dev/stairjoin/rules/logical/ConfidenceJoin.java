package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Bound;
import dev.stairjoin.rules.shape.Comparison;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.ScoreShape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A join with the filter, projection, sort and limit above it, whose score has a known shape, so
 * that it can be run without building the whole join. Its rows are those of all its branches.
 */
public class ConfidenceJoin extends AbstractRelNode {
  private final List<RelNode> inputs;
  private final List<FlatJoin> branches;
  private final Goal goal;

  protected ConfidenceJoin(
      RelOptCluster cluster,
      RelTraitSet traits,
      List<RelNode> inputs,
      List<FlatJoin> branches,
      Goal goal,
      RelDataType rowType) {
    super(cluster, traits);
    this.inputs = new ArrayList<>(inputs);
    this.branches = branches;
    this.goal = goal;
    this.rowType = rowType;
  }

  /**
   * Returns the traits of a join that replaces {@code rel}. Its rows are in the order of those of
   * its leading sort keys that it returns. The order that {@code rel} claims is not taken on trust.
   */
  static RelTraitSet traits(RelNode rel, List<FlatJoin> branches, Goal goal) {
    List<RelFieldCollation> order = new ArrayList<>();
    for (int key = 0; goal.kind() != Goal.Kind.THRESHOLD && key < goal.order().size(); key++) {
      RelFieldCollation sorted = goal.order().get(key);
      int field = rel instanceof Sort ? sorted.getFieldIndex() : outputOf(key, branches);
      if (field < 0) {
        break;
      }
      order.add(sorted.withFieldIndex(field));
    }
    return rel.getCluster()
        .traitSetOf(Convention.NONE)
        .replaceIf(RelCollationTraitDef.INSTANCE, () -> RelCollations.of(order));
  }

  private static int outputOf(int key, List<FlatJoin> branches) {
    return IntStream.range(0, branches.get(0).outputs().size())
        .filter(
            i -> branches.stream().allMatch(b -> b.outputs().get(i).equals(b.sortKeys().get(key))))
        .findFirst()
        .orElse(-1);
  }

  public List<FlatJoin> branches() {
    return branches;
  }

  public Goal goal() {
    return goal;
  }

  public Fields fields() {
    return new Fields(inputs);
  }

  /** The conjunct of a branch that is a threshold on its score, if it has one. */
  public @Nullable Comparison threshold(FlatJoin branch) {
    for (RexNode conjunct : branch.conjuncts()) {
      Comparison comparison = Comparison.of(conjunct);
      if (comparison != null && comparison.bounds(branch.sortKeys().get(0), goal.isDescending())) {
        return comparison;
      }
    }
    return null;
  }

  /**
   * The aggregation constraints that one of a branch's conjuncts sets, unless it is a threshold.
   */
  public List<Bound> constraints(FlatJoin branch, RexNode conjunct) {
    return Bound.of(conjunct, fields(), branch.inputs(), getCluster().getRexBuilder()).stream()
        .filter(b -> !(b.test().equals(conjunct) && b.comparison().equals(threshold(branch))))
        .toList();
  }

  /** The conjuncts of a branch that are aggregation constraints. */
  public List<RexNode> constraints(FlatJoin branch) {
    return branch.conjuncts().stream().filter(c -> !constraints(branch, c).isEmpty()).toList();
  }

  @Override
  public List<RelNode> getInputs() {
    return List.copyOf(inputs);
  }

  @Override
  public void replaceInput(int ordinal, RelNode input) {
    inputs.set(ordinal, input);
    recomputeDigest();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new ConfidenceJoin(getCluster(), traits, inputs, branches, goal, getRowType());
  }

  @Override
  public double estimateRowCount(RelMetadataQuery mq) {
    double rows = inputs.stream().mapToDouble(mq::getRowCount).max().orElse(1);
    if (goal.fetch() instanceof RexLiteral fetch && fetch.getValue() instanceof Number limit) {
      return Math.max(1, Math.min(rows, limit.doubleValue()));
    }
    return goal.kind() == Goal.Kind.SORTED ? rows : Math.max(1, rows / 100);
  }

  /** At worst one pass over the inputs, which any other plan makes too, and then far more. */
  @Override
  public @Nullable RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery mq) {
    return planner.getCostFactory().makeTinyCost();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    super.explainTerms(writer);
    for (int i = 0; i < inputs.size(); i++) {
      writer.input("input" + i, inputs.get(i));
    }
    explainAlgorithm(writer);
    Fields fields = fields();
    FlatJoin first = branches.get(0);
    RexNode score = first.sortKeys().get(0);
    Comparison threshold = threshold(first);
    writer
        .item("score", describe(score, 0))
        .item("ranks", describe(ScoreShape.of(score, fields, first.inputs()).terms().values()));
    if (threshold != null) {
      writer.item("threshold", threshold.kind().sql + " " + fields.describe(threshold.constant()));
    }
    for (int key = 1; key < goal.order().size(); key++) {
      writer.item("sort" + key, describe(first.sortKeys().get(key), key));
    }
    List<RexNode> constraints = constraints(first);
    List<RexNode> others = new ArrayList<>(first.conjuncts());
    others.removeAll(constraints);
    return writer
        .itemIf("constraints", describe(constraints), !constraints.isEmpty())
        .itemIf("offset", goal.offset(), goal.offset() != null)
        .itemIf("fetch", goal.fetch(), goal.fetch() != null)
        .itemIf("where", describe(others), !others.isEmpty())
        .item("select", describe(first.outputs()))
        .itemIf("branches", branches.size(), branches.size() > 1);
  }

  /** The terms above are for people: they show one branch, under names that are not unique. */
  @Override
  public boolean deepEquals(@Nullable Object other) {
    return other instanceof ConfidenceJoin join
        && getClass().equals(join.getClass())
        && traitSet.equals(join.traitSet)
        && branches.equals(join.branches)
        && goal.equals(join.goal)
        && getRowType().equalsSansFieldNames(join.getRowType())
        && inputs.size() == join.inputs.size()
        && IntStream.range(0, inputs.size())
            .allMatch(i -> inputs.get(i).deepEquals(join.inputs.get(i)));
  }

  @Override
  public int deepHashCode() {
    return Objects.hash(
        traitSet, branches, goal, inputs.stream().map(RelNode::deepHashCode).toList());
  }

  /** Where a physical node says how it will run. */
  protected void explainAlgorithm(RelWriter writer) {}

  private String describe(RexNode sortKey, int index) {
    return fields().describe(sortKey) + " " + goal.order().get(index).shortString();
  }

  private String describe(Collection<RexNode> expressions) {
    return expressions.stream().map(fields()::describe).collect(Collectors.joining(", "));
  }
}
