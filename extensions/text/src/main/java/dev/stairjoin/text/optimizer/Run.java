package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Index;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.learn.Classifier;
import dev.stairjoin.text.learn.Searcher;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;

/**
 * A run that learns as it goes. Before each batch of calls it refits the classifier, estimates how
 * many tuples there are, stops if it has enough of them, and else picks a strategy.
 */
final class Run {
  /** A batch grows with the run, which bounds both the overshoot and the number of estimates. */
  private static final double BATCH_SHARE = 0.04;

  private static final int SMALLEST_BATCH = 3;

  private final Extractor extractor;
  private final Request request;
  private final Ledger ledger;
  private final Sample sample = new Sample();
  private final BitSet isCandidate;
  private final int[] candidates;
  private final boolean narrowed;
  private final int corpusSize;
  private final int firstQueries;
  private final Searcher searcher;
  private final Classifier classifier;
  private final Repeats repeats;
  private final Expansion expansion;
  private final Chooser chooser;
  private final Draws draws;

  /** What set expansion has processed, kept until the sample happens to draw it. */
  private final Map<Integer, Ledger.Yield> expanded = new HashMap<>();

  private int left;
  private double needed = Double.POSITIVE_INFINITY;

  Run(Corpus corpus, Extractor extractor, Request request) {
    this.extractor = extractor;
    this.request = request;
    corpusSize = corpus.size();
    ledger = new Ledger(corpus, extractor, request.cancelCheck());
    Index index = corpus.index(request.cancelCheck());
    BitSet population = index.superset(request.within());
    boolean restricted = !request.within().equals(Search.EVERYTHING);
    if (restricted) {
      for (int document : population.stream().toArray()) {
        population.set(document, request.within().matches(ledger.retrieve(document)));
      }
    }
    isCandidate = index.superset(extractor.required());
    isCandidate.and(population);
    candidates = isCandidate.stream().toArray();
    narrowed = candidates.length < population.cardinality();
    firstQueries = (restricted ? 1 : 0) + (narrowed ? 1 : 0);
    left = candidates.length;
    // Random's first values are alike for seeds that are alike.
    Random random = new Random(new SplittableRandom(request.seed()).nextLong());
    draws = new Draws(population, candidates, sample, random);
    searcher = new Searcher(index, isCandidate, request.cancelCheck());
    classifier = new Classifier(corpus, isCandidate, searcher, extractor.hints(), random);
    repeats = new Repeats(corpus, searcher, candidates, sample);
    expansion = new Expansion(ledger, searcher, random);
    chooser =
        new Chooser(
            request.strategy(),
            extractor.cost(),
            draws.population() - left,
            ledger,
            sample,
            expansion);
  }

  Result execute() {
    while (true) {
      classifier.train();
      Estimate estimate = new Estimate(candidates, narrowed, classifier, sample, repeats);
      int found = ledger.entries().size();
      needed = estimate.needed(request.recall());
      if (left == 0 || (request.recall() < 1 && found > 0 && found >= needed)) {
        return result(estimate);
      }
      int size = Math.max(SMALLEST_BATCH, (int) (ledger.calls() * BATCH_SHARE));
      batch(chooser.choose(estimate, needed - found), estimate, size);
    }
  }

  /**
   * The strategy's next documents, or else a check: draws from a stratum where a surer estimate
   * brings the stop nearer than the strategy's next tuples would.
   */
  private void batch(Strategy strategy, Estimate estimate, int size) {
    // Checks aim better once the classifier has learned, so they weigh more as the end nears.
    double weight = request.recall() * ledger.entries().size() / needed;
    boolean checks = request.recall() < 1 && request.strategy() != Strategy.SCAN;
    ToDoubleFunction<Stratum> assurance = each -> checks ? weight * estimate.assurance(each) : 0;
    if (strategy == Strategy.QUERY_GENERATION) {
      ToDoubleFunction<Stratum> harvest =
          each -> each.returned.documents > 0 ? each.yieldPerCall() : 0;
      Stratum stratum =
          estimate.best(each -> assurance.applyAsDouble(each) + harvest.applyAsDouble(each));
      boolean byQuery = harvest.applyAsDouble(stratum) > assurance.applyAsDouble(stratum);
      if (byQuery) {
        chooser.use(strategy);
      }
      drawFrom(stratum, estimate, each -> !byQuery || estimate.isReturned(each), size);
      return;
    }
    Stratum doubtful = estimate.best(assurance);
    if (assurance.applyAsDouble(doubtful) > chooser.yieldPerCall(strategy)) {
      drawFrom(doubtful, estimate, each -> true, size);
      return;
    }
    chooser.use(strategy);
    if (strategy == Strategy.SET_EXPANSION) {
      expand(size);
    } else if (strategy == Strategy.FILTERED_SCAN) {
      draws.scan(
          each -> isCandidate.get(each) && estimate.passes(each),
          ledger::retrieve,
          this::draw,
          size);
    } else {
      boolean plain = request.strategy() == Strategy.SCAN;
      draws.scan(each -> plain || isCandidate.get(each), ledger::retrieve, this::draw, size);
    }
  }

  private void drawFrom(Stratum stratum, Estimate estimate, IntPredicate wanted, int size) {
    draws
        .weighted(
            wanted.and(each -> estimate.stratumOf(each) == stratum),
            each -> stratum.appeal(classifier.worth(each)),
            size)
        .forEach(this::draw);
  }

  private void expand(int size) {
    for (int call = 0; call < size && expansion.hasNext(); call++) {
      int before = ledger.entries().size();
      int document = expansion.next();
      expanded.put(document, process(document));
      expansion.observe(ledger.entries().size() - before);
    }
  }

  private void draw(int document) {
    Ledger.Yield known = expanded.remove(document);
    sample.add(known == null ? process(document) : known);
  }

  private Ledger.Yield process(int document) {
    Ledger.Yield found = ledger.process(document);
    if (isCandidate.get(document)) {
      left--;
      classifier.observe(document, found.tuples());
    }
    int tuples = ledger.entries().size();
    double done = 1 - (double) left / Math.max(1, candidates.length);
    if (request.recall() < 1) {
      done = Math.min(1, Math.max(done, tuples / needed));
    }
    request.listener().progress(work(), tuples, done);
    return found;
  }

  private Work work() {
    return ledger.work(firstQueries + searcher.queries());
  }

  private Result result(Estimate estimate) {
    int documents = draws.population();
    Models models =
        sample.yields().isEmpty()
            ? Statistics.assumed(documents, candidates.length, !extractor.hints().isEmpty())
            : Statistics.whole(documents, candidates, classifier, sample, estimate);
    double recall = left == 0 ? 1 : Math.min(1, ledger.entries().size() / estimate.total());
    return new Result(
        ledger.facts(),
        new Report(
            models.forecasts(extractor.cost()),
            chooser.first(),
            chooser.switches(),
            work(),
            corpusSize,
            recall,
            left == 0));
  }
}
