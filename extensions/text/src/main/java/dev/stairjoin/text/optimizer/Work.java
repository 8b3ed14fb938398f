package dev.stairjoin.text.optimizer;

/**
 * Work done or predicted.
 *
 * @param queries searches sent to the index
 * @param retrieved documents fetched
 * @param processed calls of the extractor, training included
 */
public record Work(long queries, long retrieved, long processed) {
  /** In retrievals. A query costs as much as one, and a call {@code callCost}. */
  public double cost(double callCost) {
    return queries + retrieved + processed * callCost;
  }
}
