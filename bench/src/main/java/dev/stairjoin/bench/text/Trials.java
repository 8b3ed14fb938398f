package dev.stairjoin.bench.text;

import com.google.common.primitives.Ints;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.optimizer.Optimizer;
import dev.stairjoin.text.optimizer.Report;
import dev.stairjoin.text.optimizer.Request;
import dev.stairjoin.text.optimizer.Result;
import dev.stairjoin.text.optimizer.Strategy;
import dev.stairjoin.text.optimizer.Work;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs one extractor under each seed. Costs are in calls, and 100 retrievals make one. */
final class Trials {
  static final int SEEDS = 10;

  private final Corpus corpus;
  private final Replay extractor;
  private final long firstSeed;
  private final long tuples;

  /** One adaptive run, and its true recall. */
  record Outcome(double recall, Report report) {}

  Trials(Corpus corpus, Replay extractor, long firstSeed) {
    this.corpus = corpus;
    this.extractor = extractor;
    this.firstSeed = firstSeed;
    tuples = extractor.tuples();
  }

  double cost(Work work) {
    return work.cost(extractor.cost()) / extractor.cost();
  }

  List<Outcome> adaptive(double target) {
    return seeds()
        .mapToObj(
            seed -> {
              Result result = Optimizer.run(corpus, extractor, Request.of(target).withSeed(seed));
              return new Outcome((double) result.facts().size() / tuples, result.report());
            })
        .toList();
  }

  /**
   * The mean cost at which a fixed strategy passes each of some rising recalls. It is asked for a
   * recall of 1, so it spends nothing on knowing when to stop, and is stopped from outside.
   *
   * @param budget a run is cut off here, and counts as having got there
   */
  double[] hindsight(Strategy strategy, double[] recalls, double budget) {
    List<double[]> runs =
        seeds().mapToObj(seed -> passes(strategy, seed, recalls, budget)).toList();
    double[] means = new double[recalls.length];
    Arrays.setAll(means, each -> runs.stream().mapToDouble(run -> run[each]).sum() / SEEDS);
    return means;
  }

  /** The mean number of calls after which a scan in random order has a recall. */
  double scanCalls(double recall) {
    return seeds().mapToInt(seed -> scanCalls(recall, seed)).average().orElseThrow();
  }

  private int scanCalls(double recall, long seed) {
    int[] order = IntStream.range(0, corpus.size()).toArray();
    Collections.shuffle(Ints.asList(order), new Random(seed));
    Set<Object> found = new HashSet<>();
    int calls = 0;
    while (found.size() < recall * tuples) {
      extractor.extract(corpus.get(order[calls++])).forEach(tuple -> found.add(tuple.values()));
    }
    return calls;
  }

  private double[] passes(Strategy strategy, long seed, double[] recalls, double budget) {
    double[] costs = new double[recalls.length];
    Request.Listener watcher =
        new Request.Listener() {
          private int passed;

          @Override
          public void progress(long processed, long found, double done) {}

          @Override
          public void progress(Work work, long found, double done) {
            double cost = cost(work);
            while (passed < costs.length && (found >= recalls[passed] * tuples || cost > budget)) {
              costs[passed++] = cost;
            }
            if (passed == costs.length) {
              throw new CancellationException();
            }
          }
        };
    // A scan for a recall of 1 would keep the corpus's order, whatever the seed.
    Request request = Request.of(strategy == Strategy.SCAN ? Math.nextDown(1.0) : 1);
    try {
      Optimizer.run(
          corpus, extractor, request.withStrategy(strategy).withSeed(seed).withListener(watcher));
    } catch (CancellationException e) {
      return costs;
    }
    throw new IllegalStateException(strategy.label() + " ended short of its target");
  }

  private LongStream seeds() {
    return LongStream.range(firstSeed, firstSeed + SEEDS).parallel();
  }
}
