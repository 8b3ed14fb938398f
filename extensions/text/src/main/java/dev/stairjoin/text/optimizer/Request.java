package dev.stairjoin.text.optimizer;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Search;
import org.jspecify.annotations.Nullable;

/**
 * What a run is to achieve.
 *
 * @param recall the share of a full scan's distinct tuples to find; 1 is exact
 * @param strategy null lets the optimizer choose, and switch as it learns
 * @param within only documents that match are processed, and the recall is of their tuples
 * @param cancelCheck called often; it throws to end the run
 */
public record Request(
    double recall,
    @Nullable Strategy strategy,
    long seed,
    Search within,
    Runnable cancelCheck,
    Listener listener) {

  /** Told of progress after each call of the extractor. */
  public interface Listener {
    /**
     * Reports the state of the run.
     *
     * @param done an estimate in [0, 1] of how near the target is, which may fall as well as rise
     */
    void progress(long processed, long tuples, double done);

    /** What a run calls. Override it to see the queries and retrievals too. */
    default void progress(Work work, long tuples, double done) {
      progress(work.processed(), tuples, done);
    }
  }

  public Request {
    if (!(recall > 0 && recall <= 1)) {
      throw new StairjoinException("recall must be above 0 and at most 1, but is " + recall);
    }
  }

  /** An adaptive run over all documents, with seed 0. */
  public static Request of(double recall) {
    return new Request(recall, null, 0, Search.EVERYTHING, () -> {}, (a, b, c) -> {});
  }

  public Request withStrategy(@Nullable Strategy value) {
    return new Request(recall, value, seed, within, cancelCheck, listener);
  }

  public Request withSeed(long value) {
    return new Request(recall, strategy, value, within, cancelCheck, listener);
  }

  public Request withWithin(Search value) {
    return new Request(recall, strategy, seed, value, cancelCheck, listener);
  }

  public Request withCancelCheck(Runnable value) {
    return new Request(recall, strategy, seed, within, value, listener);
  }

  public Request withListener(Listener value) {
    return new Request(recall, strategy, seed, within, cancelCheck, value);
  }
}
