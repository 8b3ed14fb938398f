package dev.stairjoin.text.optimizer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The cost and recall model of each strategy, over given statistics.
 *
 * <p>A strategy that reaches a share x of all occurrences of tuples misses a tuple of degree g with
 * probability (1 - x)^g. Scans and queries differ in the work that x takes, and in the highest x
 * that they can reach. Set expansion follows the links between tuples and documents in rounds.
 *
 * @param documents what a scan goes through
 * @param tuples the degrees of the tuples to be found
 * @param passed what the filter of a filtered scan passes
 * @param returned what the learned queries return, best first and without overlap
 * @param training the work before a filter or a query can be used
 */
record Models(
    double documents,
    Degrees tuples,
    Pool passed,
    List<Pool> returned,
    Work training,
    Links links) {
  private static final int STEPS = 24;
  private static final int MOST_ROUNDS = 200;

  /** Documents, and their share of all occurrences of tuples. */
  record Pool(double documents, double share) {}

  /**
   * What set expansion depends on.
   *
   * @param candidates the documents that a query can return
   * @param useful the degrees of the useful documents
   * @param hits the mean number of results of a query for a tuple
   * @param seeds the share of the tuples that it starts from
   * @param seedCalls the calls that find those
   */
  record Links(double candidates, Degrees useful, double hits, double seeds, double seedCalls) {}

  /** A recall, and the expected work that reaches it. */
  record Step(double recall, double queries, double retrieved, double calls) {
    private Forecast.Point rounded() {
      return new Forecast.Point(
          Math.max(0, recall), new Work(whole(queries), whole(retrieved), whole(calls)));
    }

    /** Rounds up, so that no recall is predicted to be free, but forgives floating-point error. */
    private static long whole(double work) {
      return (long) Math.ceil(work * (1 - 1e-12));
    }
  }

  List<Forecast> forecasts(double callCost) {
    return Arrays.stream(Strategy.values())
        .map(each -> new Forecast(each, callCost, curve(each).stream().map(Step::rounded).toList()))
        .toList();
  }

  /** Rising to the strategy's ceiling; empty if it has no documents. */
  List<Step> curve(Strategy strategy) {
    return switch (strategy) {
      case SCAN -> scan();
      case FILTERED_SCAN -> filteredScan();
      case SET_EXPANSION -> setExpansion();
      case QUERY_GENERATION -> queryGeneration();
    };
  }

  private List<Step> scan() {
    List<Step> curve = new ArrayList<>();
    for (int step = 1; step <= STEPS; step++) {
      double x = part(step);
      curve.add(new Step(tuples.reached(x), 0, x * documents, x * documents));
    }
    return curve;
  }

  private List<Step> filteredScan() {
    List<Step> curve = new ArrayList<>();
    for (int step = 0; step <= STEPS && passed.documents > 0; step++) {
      double x = part(step);
      curve.add(trained(x * passed.share, x * documents, x * passed.documents));
    }
    return curve;
  }

  private List<Step> queryGeneration() {
    List<Step> curve = new ArrayList<>();
    double share = 0;
    double calls = 0;
    for (Pool pool : returned) {
      for (int step = curve.isEmpty() ? 0 : 1; step <= STEPS; step++) {
        double sent = calls + part(step) * pool.documents;
        curve.add(trained(share + part(step) * pool.share, sent, sent));
      }
      share += pool.share;
      calls += pool.documents;
    }
    return curve;
  }

  /** Iterates the generating functions of the graph to their fixed point, which is the ceiling. */
  private List<Step> setExpansion() {
    List<Step> curve = new ArrayList<>();
    double seeds = links.seeds;
    double recall = seeds;
    double followed = seeds;
    curve.add(new Step(recall, 0, links.seedCalls, links.seedCalls));
    for (int round = 0; round < MOST_ROUNDS && recall < 1; round++) {
      double queries = tuples.count() * recall;
      double useful = links.useful.count() * links.useful.reached(followed);
      double useless = Math.max(1, links.candidates - links.useful.count());
      double idleHits = queries * Math.max(0, links.hits - tuples.mean());
      double calls = links.seedCalls + useful - useless * Math.expm1(-idleHits / useless);
      calls = Math.min(calls, links.candidates);
      double back = links.useful.reachedOtherwise(followed);
      double next = 1 - (1 - seeds) * (1 - tuples.reached(back));
      followed = 1 - (1 - seeds) * (1 - tuples.reachedOtherwise(back));
      if (next < recall + 1e-5) {
        break;
      }
      recall = next;
      curve.add(new Step(recall, queries, calls, calls));
    }
    return curve;
  }

  /** Recall rises fastest at the start, so the steps are shortest there. */
  private static double part(int step) {
    return Math.pow((double) step / STEPS, 2);
  }

  private Step trained(double share, double retrieved, double calls) {
    return new Step(
        tuples.reached(share > 1 - 1e-9 ? 1 : share),
        training.queries(),
        Math.min(documents, training.retrieved() + retrieved),
        Math.min(documents, training.processed() + calls));
  }
}
