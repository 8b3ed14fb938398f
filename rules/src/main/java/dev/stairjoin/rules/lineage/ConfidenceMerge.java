package dev.stairjoin.rules.lineage;

import java.util.List;
import java.util.Locale;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.type.SqlTypeName;

/** Merges derivations into answers, each with the probability that at least one of them holds. */
public class ConfidenceMerge extends SingleRel {
  final Merging merging;
  final Demand demand;

  ConfidenceMerge(RelTraitSet traits, RelNode input, Merging merging, Demand demand) {
    super(input.getCluster(), traits, input);
    this.merging = merging;
    this.demand = demand;
  }

  public static ConfidenceMerge create(RelNode input, Merging merging) {
    return create(input, merging, Demand.ALL);
  }

  static ConfidenceMerge create(RelNode input, Merging merging, Demand demand) {
    return new ConfidenceMerge(
        input.getCluster().traitSetOf(Convention.NONE), input, merging, demand);
  }

  /** Whether it solves lineages, and so can spare itself those that a limit above it would drop. */
  public boolean solves() {
    return merging.kind() != Merging.Kind.INDEPENDENT;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new ConfidenceMerge(traits, sole(inputs), merging, demand);
  }

  /** Any planner that meets this node learns how to implement it. */
  @Override
  public void register(RelOptPlanner planner) {
    planner.addRule(EnumerableConfidenceMerge.RULE);
  }

  @Override
  protected RelDataType deriveRowType() {
    RelDataTypeFactory.Builder type = getCluster().getTypeFactory().builder();
    type.addAll(input.getRowType().getFieldList().subList(0, merging.keys()));
    type.add("$conf", SqlTypeName.DOUBLE).nullable(true);
    if (solves()) {
      type.add("$low", SqlTypeName.DOUBLE).nullable(true);
      type.add("$high", SqlTypeName.DOUBLE).nullable(true);
      type.add("$lineage", SqlTypeName.ANY).nullable(true);
    }
    return type.uniquify().build();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {

    return super.explainTerms(writer)
        .item("merge", merging.kind().name().toLowerCase(Locale.ROOT))
        .item("keys", getRowType().getFieldNames().subList(0, merging.keys()))
        .itemIf("events", merging.factors().stream().map(ConfidenceMerge::name).toList(), solves())
        .itemIf("solve", false, !demand.confidence())
        .itemIf("threshold", demand.threshold(), demand.threshold() != null)
        .itemIf("offset", demand.offset(), demand.offset() != null)
        .itemIf("fetch", demand.fetch(), demand.fetch() != null)
        .itemIf(
            "all",
            List.of(merging, demand),
            writer.getDetailLevel() == SqlExplainLevel.DIGEST_ATTRIBUTES);
  }

  private static String name(Factor factor) {
    return factor instanceof Factor.Row row ? row.origin().name() : "merged";
  }
}
