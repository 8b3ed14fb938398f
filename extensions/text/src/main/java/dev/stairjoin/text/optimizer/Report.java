package dev.stairjoin.text.optimizer;

import java.util.List;

/**
 * How a run went.
 *
 * @param forecasts one for each strategy, from what the run had learned when it ended
 * @param first the strategy that it began with
 * @param documents the size of the corpus
 * @param estimatedRecall an estimate, unless {@code exact}
 * @param exact every document that could yield a tuple was processed, so the recall is 1
 */
public record Report(
    List<Forecast> forecasts,
    Strategy first,
    List<Switch> switches,
    Work work,
    int documents,
    double estimatedRecall,
    boolean exact) {

  /**
   * A change of strategy.
   *
   * @param processed the calls made before it
   * @param reason a few words, such as "dried up"
   */
  public record Switch(Strategy from, Strategy to, long processed, String reason) {}
}
