package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.seq;

import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;

/** Turns a {@link RankedJoinNode} into a {@link RankedJoinExec}. */
public final class PlanRankedJoins extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    return seq(
        plan instanceof RankedJoinNode node
            ? List.of(new RankedJoinExec(node.output(), node.query, node.settings))
            : List.of());
  }
}
