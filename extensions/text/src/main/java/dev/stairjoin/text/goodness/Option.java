package dev.stairjoin.text.goodness;

import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.optimizer.Forecast;
import dev.stairjoin.text.optimizer.Optimizer;
import dev.stairjoin.text.optimizer.Strategy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to extract a relation.
 *
 * @param extractor its place among the relation's candidates
 * @param recall the share of that extractor's tuples at which the run stops
 * @param quality the geometric mean of precision and recall, both against the truth
 * @param cost predicted, in retrievals
 */
public record Option(int extractor, Strategy strategy, double recall, double quality, double cost) {
  /**
   * Where a run may stop. Cost falls faster than quality as the recall goes to 0, so without a
   * floor the best plan would often be to do next to nothing.
   */
  private static final List<Double> RECALLS = List.of(0.3, 0.5, 0.8, 0.9, 1.0);

  /**
   * Returns an extractor's cheapest strategy for each recall.
   *
   * @param forced the only strategy to consider, or null
   */
  public static List<Option> allOf(
      int place, Extractor extractor, List<Forecast> forecasts, @Nullable Strategy forced) {
    List<Option> options = new ArrayList<>();
    for (double recall : RECALLS) {
      Forecast forecast =
          forced == null ? Optimizer.cheapest(forecasts, recall) : of(forced, forecasts);
      double cost = forecast.cost(recall);
      if (Double.isInfinite(cost)) {
        // Past its ceiling, a strategy goes on by scanning.
        cost = of(Strategy.SCAN, forecasts).cost(recall);
      }
      double quality = Math.sqrt(extractor.precision() * extractor.recall() * recall);
      // An empty corpus costs nothing, which has no logarithm.
      options.add(
          new Option(
              place,
              forecast.strategy(),
              recall,
              quality,
              Double.isFinite(cost) ? Math.max(1, cost) : 1));
    }
    return options;
  }

  private static Forecast of(Strategy strategy, List<Forecast> forecasts) {
    return forecasts.stream().filter(each -> each.strategy() == strategy).findFirst().orElseThrow();
  }
}
