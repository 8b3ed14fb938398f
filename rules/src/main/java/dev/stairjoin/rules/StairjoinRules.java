package dev.stairjoin.rules;

import dev.stairjoin.rules.logical.MergeProjectRule;
import dev.stairjoin.rules.logical.RankSortRule;
import dev.stairjoin.rules.logical.RankThresholdRule;
import dev.stairjoin.rules.physical.EnumerableConfidenceJoinRule;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgram;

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

  /** Returns the rule that implements ranked joins in the Enumerable convention. */
  public static RelOptRule enumerable(Settings settings) {
    return new EnumerableConfidenceJoinRule(settings);
  }
}
