package dev.stairjoin.text.optimizer;

import java.util.List;
import java.util.Optional;

/**
 * What a strategy is predicted to cost, at every recall that it can reach.
 *
 * @param callCost the extractor's price for a call
 * @param curve points of rising work and recall, after the origin
 */
public record Forecast(Strategy strategy, double callCost, List<Point> curve) {
  /** A recall, and the work that reaches it. */
  public record Point(double recall, Work work) {}

  /** The recall at which the strategy dries up. A run then goes on by scanning. */
  public double ceiling() {
    return curve.isEmpty() ? 0 : curve.get(curve.size() - 1).recall();
  }

  /** Empty above the ceiling. */
  public Optional<Work> work(double recall) {
    Point low = new Point(0, new Work(0, 0, 0));
    for (Point high : curve) {
      if (high.recall() >= recall && high.recall() > low.recall()) {
        double share = (recall - low.recall()) / (high.recall() - low.recall());
        return Optional.of(
            new Work(
                between(low.work().queries(), high.work().queries(), share),
                between(low.work().retrieved(), high.work().retrieved(), share),
                between(low.work().processed(), high.work().processed(), share)));
      }
      low = high;
    }
    return Optional.empty();
  }

  /** In retrievals, and infinite above the ceiling. */
  public double cost(double recall) {
    return work(recall).map(work -> work.cost(callCost)).orElse(Double.POSITIVE_INFINITY);
  }

  private static long between(long low, long high, double share) {
    return low + (long) Math.ceil((high - low) * share);
  }
}
