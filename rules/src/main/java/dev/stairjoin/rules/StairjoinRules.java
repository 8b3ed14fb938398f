package dev.stairjoin.rules;

import dev.stairjoin.rules.logical.MergeProjectRule;
import dev.stairjoin.rules.logical.RankSortRule;
import dev.stairjoin.rules.logical.RankThresholdRule;
import dev.stairjoin.rules.naive.StockPlanner;
import dev.stairjoin.rules.physical.EnumerableConfidenceJoinRule;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;

/** The rules, for any Calcite planner. They need neither Stairjoin's parser nor its tables. */
public final class StairjoinRules {
  /** The rules that find ranked joins in a logical plan whose subqueries have been removed. */
  public static final List<RelOptRule> LOGICAL =
      List.of(
          RankSortRule.INSTANCE,
          RankThresholdRule.FILTER,
          RankThresholdRule.JOIN,
          MergeProjectRule.INSTANCE);

  /** Applies them from the top down, so that each takes in as much of the plan as it can. */
  public static final HepProgram PROGRAM =
      HepProgram.builder().addMatchOrder(HepMatchOrder.TOP_DOWN).addRuleCollection(LOGICAL).build();

  private StairjoinRules() {}

  /**
   * Returns Calcite's standard program with the rules in it. They rewrite the plan under Hep before
   * the cost-based search, which is then much smaller.
   */
  public static Program program(Settings settings) {
    if (!settings.rewrite()) {
      return Programs.standard();
    }
    return Programs.sequence(
        (planner, rel, traits, materializations, lattices) -> {
          planner.addRule(enumerable(settings));
          // Trimming later would rebuild the operators above a join, and forget its order.
          RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(rel.getCluster(), null);
          return new RelFieldTrimmer(null, builder).trim(StockPlanner.removeSubQueries(rel));
        },
        Programs.of(PROGRAM, true, DefaultRelMetadataProvider.INSTANCE),
        Programs.standard(DefaultRelMetadataProvider.INSTANCE, /* enableFieldTrimming= */ false));
  }

  /** Returns every rule, for a Volcano planner that has Calcite's Enumerable rules as well. */
  public static List<RelOptRule> all(Settings settings) {
    return settings.rewrite()
        ? Stream.concat(LOGICAL.stream(), Stream.of(enumerable(settings))).toList()
        : List.of();
  }

  /** Returns the rule that implements ranked joins in the Enumerable convention. */
  public static RelOptRule enumerable(Settings settings) {
    return new EnumerableConfidenceJoinRule(settings);
  }
}
