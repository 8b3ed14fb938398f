package dev.stairjoin.text.optimizer;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares each model with a simulation on a random graph of tuples and documents. */
class ModelsTest {
  private static final int DOCUMENTS = 40_000;
  private static final int USEFUL = 10_000;
  private static final int TUPLES = 8000;
  private static final int SEEDS = 80;

  private final Random random = new Random(1);
  private final List<int[]> documentsOf = new ArrayList<>();
  private final Models models;

  /** The filter passes 70% of the useful documents; the queries return 40%, and then 30%. */
  ModelsTest() {
    Degrees tuples = new Degrees();
    int[] perDocument = new int[USEFUL];
    for (int tuple = 0; tuple < TUPLES; tuple++) {
      int degree = (int) Math.min(50, Math.pow(1 - random.nextDouble(), -0.7));
      documentsOf.add(random.ints(0, USEFUL).distinct().limit(degree).toArray());
      IntStream.of(documentsOf.get(tuple)).forEach(document -> perDocument[document]++);
      tuples.add(degree, 1);
    }
    Degrees useful = new Degrees();
    IntStream.of(perDocument).filter(degree -> degree > 0).forEach(degree -> useful.add(degree, 1));
    models =
        new Models(
            DOCUMENTS,
            tuples,
            new Models.Pool(12_000, 0.7),
            List.of(new Models.Pool(5000, 0.4), new Models.Pool(10_000, 0.3)),
            new Work(0, 0, 0),
            new Models.Links(DOCUMENTS, useful, tuples.mean(), (double) SEEDS / TUPLES, 0));
  }

  @Test
  void scan() {
    for (double target : new double[] {0.1, 0.5, 0.9}) {
      double share = (double) work(Strategy.SCAN, target).processed() / DOCUMENTS;
      assertThat(recall(document -> document < share * USEFUL), closeTo(target, 0.02));
    }
    assertThat(forecast(Strategy.SCAN).ceiling(), is(1.0));
  }

  @Test
  void filteredScan() {
    Work work = work(Strategy.FILTERED_SCAN, 0.5);
    double share = (double) work.retrieved() / DOCUMENTS;
    assertThat(recall(document -> document < share * 7000), closeTo(0.5, 0.02));
    assertThat((double) work.processed(), closeTo(share * 12_000, 2));
    Forecast forecast = forecast(Strategy.FILTERED_SCAN);
    assertThat(forecast.ceiling(), closeTo(recall(document -> document < 7000), 0.02));
    assertThat(forecast.cost(0.9), is(Double.POSITIVE_INFINITY));
  }

  @Test
  void queryGeneration() {
    for (double target : new double[] {0.3, 0.7}) {
      long calls = work(Strategy.QUERY_GENERATION, target).processed();
      double useful = 0.8 * Math.min(calls, 5000) + 0.3 * Math.max(0, calls - 5000);
      assertThat(recall(document -> document < useful), closeTo(target, 0.02));
    }
    double ceiling = forecast(Strategy.QUERY_GENERATION).ceiling();
    assertThat(ceiling, closeTo(recall(document -> document < 7000), 0.02));
  }

  @Test
  void setExpansion() {
    BitSet processed = new BitSet();
    List<int[]> known = documentsOf.subList(0, SEEDS);
    int before;
    do {
      before = processed.cardinality();
      known.stream().flatMapToInt(IntStream::of).forEach(processed::set);
      known = found(processed::get).toList();
    } while (processed.cardinality() > before);
    Forecast forecast = forecast(Strategy.SET_EXPANSION);
    assertThat(forecast.ceiling(), closeTo(recall(processed::get), 0.02));
    long calls = work(Strategy.SET_EXPANSION, forecast.ceiling()).processed();
    assertThat((double) calls / processed.cardinality(), closeTo(1, 0.03));
  }

  @Test
  void aRunLearnsWhatAScanWouldCost() {
    Request request = Request.of(0.5);
    double predicted = 0;
    double measured = 0;
    for (int seed = 0; seed < 5; seed++) {
      Result run = Optimizer.run(Invented.CORPUS, Invented.PATTERN, request.withSeed(seed));
      predicted += run.report().forecasts().get(0).work(0.5).orElseThrow().processed();
      long[] calls = {0};
      Optimizer.run(
          Invented.CORPUS,
          Invented.PATTERN,
          Request.of(0.9)
              .withSeed(seed)
              .withStrategy(Strategy.SCAN)
              .withListener((n, tuples, done) -> calls[0] += tuples < Invented.ENVOYS / 2 ? 1 : 0));
      measured += calls[0];
    }
    assertThat(predicted / measured, closeTo(1, 0.2));
  }

  private Forecast forecast(Strategy strategy) {
    return models.forecasts(100).get(strategy.ordinal());
  }

  private Work work(Strategy strategy, double recall) {
    return forecast(strategy).work(recall).orElseThrow();
  }

  private Stream<int[]> found(IntPredicate processed) {
    return documentsOf.stream().filter(documents -> IntStream.of(documents).anyMatch(processed));
  }

  private double recall(IntPredicate processed) {
    return (double) found(processed).count() / TUPLES;
  }
}
