package dev.stairjoin.spark;

import dev.stairjoin.spark.run.PlanRankedJoins;
import dev.stairjoin.spark.run.RewriteRankedJoins;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** What {@code spark.sql.extensions} names. */
public final class StairjoinExtensions
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    // At this step filters are pushed down and columns pruned, but no scan is built yet, so floors
    // that are added later still reach V2 sources and prune partitions.
    extensions.injectPreCBORule(session -> new RewriteRankedJoins());
    extensions.injectPlannerStrategy(session -> new PlanRankedJoins());
    return BoxedUnit.UNIT;
  }
}
