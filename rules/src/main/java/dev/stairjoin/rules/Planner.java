package dev.stairjoin.rules;

import dev.stairjoin.rules.lineage.MergePlanner;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.logical.Refusals;
import dev.stairjoin.rules.naive.ArithmeticFixes;
import dev.stairjoin.rules.naive.StockPlanner;
import dev.stairjoin.rules.physical.EnumerableConfidenceJoin;
import dev.stairjoin.rules.physical.EnumerableConfidenceJoinRule;
import dev.stairjoin.rules.physical.JoinRunner;
import dev.stairjoin.rules.table.SourceScan;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.validate.SqlConformance;

/**
 * Plans a lowered query. A ranked join over tables is a whole plan by itself, so it skips Calcite's
 * cost-based search and code generation, which take far longer than it does to run.
 */
public final class Planner {
  private Planner() {}

  /** Returns a cluster in which to build and plan one statement. */
  public static RelOptCluster newCluster(JavaTypeFactory types) {
    return newCluster(types, Settings.DEFAULT);
  }

  /** As {@link #newCluster(JavaTypeFactory)}, with the settings that probabilities depend on. */
  public static RelOptCluster newCluster(JavaTypeFactory types, Settings settings) {
    VolcanoPlanner planner = new VolcanoPlanner(Contexts.of(settings));
    // With no collation trait, every Sort stays where the query put it.
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
    return RelOptCluster.create(planner, new RexBuilder(types));
  }

  public static Plan plan(RelNode lowered, Settings settings, SqlConformance conformance) {
    RelNode rel = StockPlanner.removeSubQueries(ArithmeticFixes.apply(lowered));
    Refusals refusals = new Refusals();
    rel = MergePlanner.plan(rel, merged -> settings.rewrite() ? rank(merged, refusals) : merged);
    List<String> refused =
        settings.rewrite() ? refusals.reasons() : List.of("the setting rewrite is false");
    EnumerableConfidenceJoinRule implementation = new EnumerableConfidenceJoinRule(settings);
    if (rel instanceof ConfidenceJoin
        && rel.getInputs().stream().allMatch(SourceScan.class::isInstance)) {
      EnumerableConfidenceJoin join = implementation.convert(rel);
      JoinRunner runner = join.runner(conformance);
      return new Plan(join, refused, context -> runner.run(context, new Enumerable<?>[0]));
    }
    EnumerableRel physical = StockPlanner.optimize(rel, implementation);
    return new Plan(physical, refused, StockPlanner.compile(physical, conformance));
  }

  private static RelNode rank(RelNode rel, Refusals refusals) {
    HepPlanner rewriter =
        new HepPlanner(
            StairjoinRules.PROGRAM, Contexts.of(refusals), true, null, RelOptCostImpl.FACTORY);
    rewriter.setRoot(rel);
    return rewriter.findBestExp();
  }
}
