package dev.stairjoin.rules.embed;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.StairjoinRules;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.plan.RelOptCostFactory;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.jspecify.annotations.Nullable;

/**
 * Adds the rules to the connections of one instance of Calcite's driver.
 *
 * <pre>{@code
 * new Driver().withPrepareFactory(StairjoinPrepare::new).connect("jdbc:calcite:", properties)
 * }</pre>
 */
public class StairjoinPrepare extends CalcitePrepareImpl {
  private final Settings settings;

  public StairjoinPrepare() {
    this(Settings.DEFAULT);
  }

  public StairjoinPrepare(Settings settings) {
    this.settings = settings;
  }

  @Override
  protected RelOptPlanner createPlanner(
      CalcitePrepare.Context statement,
      org.apache.calcite.plan.@Nullable Context context,
      @Nullable RelOptCostFactory costs) {
    RelOptPlanner planner = super.createPlanner(statement, context, costs);
    StairjoinRules.all(settings).forEach(planner::addRule);
    return planner;
  }
}
