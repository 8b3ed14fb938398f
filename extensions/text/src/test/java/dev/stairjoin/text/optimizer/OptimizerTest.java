package dev.stairjoin.text.optimizer;

import static dev.stairjoin.text.optimizer.Invented.CORPUS;
import static dev.stairjoin.text.optimizer.Invented.DOCUMENTS;
import static dev.stairjoin.text.optimizer.Invented.ENVOYS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.RegexExtractor;
import dev.stairjoin.text.extract.Tuple;
import dev.stairjoin.text.extract.WordsExtractor;
import dev.stairjoin.text.optimizer.Invented.Hidden;
import dev.stairjoin.text.optimizer.Invented.Open;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizerTest {
  @ParameterizedTest
  @EnumSource
  void aRecallOfOneIsExact(Strategy strategy) {
    List<Fact> truth = Optimizer.run(CORPUS, new Hidden(), Request.of(1)).facts();
    assertThat(truth, hasSize(ENVOYS));
    for (Extractor extractor : List.of(new Hidden(), new Open())) {
      Result result = Optimizer.run(CORPUS, extractor, Request.of(1).withStrategy(strategy));
      assertThat(result.facts(), is(truth));
      assertThat(result.report().exact(), is(true));
    }
  }

  @Test
  void tuplesThatNothingAnnouncesStillReachTheTarget() {
    Corpus corpus = Invented.ofSurnames(150);
    Extractor surnames = new RegexExtractor("(?<name>Q[a-z]+[m-o][u-w])\\b");
    double all = Optimizer.run(corpus, surnames, Request.of(1)).facts().size();
    for (int seed = 0; seed < 4; seed++) {
      Result result = Optimizer.run(corpus, surnames, Request.of(0.4).withSeed(seed));
      assertThat(result.facts().size() / all, greaterThan(0.35));
    }
  }

  @Test
  void anExactRunSkipsByLiteralsWithNoIndex() {
    Corpus corpus = Invented.of("Envoy Ada", "nothing", "an envoy left", "SpecialEnvoy Bo");
    Result result = Optimizer.run(corpus, new Open(), Request.of(1));
    assertThat(result.facts(), hasSize(2));
    assertThat(result.report().work(), is(new Work(0, 4, 3)));
    Request scan = Request.of(1).withStrategy(Strategy.SCAN);
    assertThat(Optimizer.run(corpus, new Open(), scan).report().work(), is(new Work(0, 4, 4)));
    assertThat(corpus.isIndexed(), is(false));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.5, 0.8})
  void literalsBringTheTargetCheaply(double target) {
    assertThat(meanCalls(Open::new, Request.of(target)), lessThan(30 + 160 * target));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.8})
  void queriesAreLearnedForAHiddenPattern(double target) {
    assertThat(meanCalls(Hidden::new, Request.of(target)), lessThan(100 + target * DOCUMENTS / 8));
    Report report = Optimizer.run(CORPUS, new Hidden(), Request.of(target)).report();
    assertThat(report.first(), is(Strategy.FILTERED_SCAN));
    assertThat(
        report.switches().stream().map(Report.Switch::to).toList(),
        hasItem(Strategy.QUERY_GENERATION));
  }

  @Test
  void valuesNeedNotBeInTheText() {
    Supplier<Extractor> coded =
        () -> new Hidden(tuple -> Tuple.of("#" + tuple.values().hashCode()));
    assertThat(meanCalls(coded, Request.of(0.5)), lessThan(DOCUMENTS / 5.0));
  }

  @ParameterizedTest
  @EnumSource
  void aFixedStrategyStopsAtTheTarget(Strategy strategy) {
    Request request = Request.of(0.5).withStrategy(strategy);
    assertThat(meanCalls(Hidden::new, request), lessThan(0.7 * DOCUMENTS));
  }

  @Test
  void theContentSummaryStopsNearItsTarget() {
    double words = Optimizer.run(CORPUS, new WordsExtractor(), Request.of(1)).facts().size();
    Result result = Optimizer.run(CORPUS, new WordsExtractor(), Request.of(0.5));
    assertThat(result.facts().size() / words, closeTo(0.53, 0.06));
    assertThat(result.report().estimatedRecall(), closeTo(result.facts().size() / words, 0.05));
  }

  @Test
  void aStrategyThatDriesUpGivesWayToAScan() {
    Request request = Request.of(1).withStrategy(Strategy.SET_EXPANSION);
    Report.Switch first = Optimizer.run(CORPUS, new Hidden(), request).report().switches().get(0);
    assertThat(first.to(), is(Strategy.SCAN));
    assertThat(first.reason(), is("dried up"));
  }

  @Test
  void aHintSavesCallsAndAWrongOneLosesNothing() {
    Request request = Request.of(0.5);
    assertThat(
        meanCalls(() -> hinted("envoy"), request),
        lessThan(meanCalls(() -> hinted("ba"), request)));
  }

  @Test
  void aSeedRepeatsARun() {
    Result first = Optimizer.run(CORPUS, new Hidden(), Request.of(0.3).withSeed(7));
    assertThat(Optimizer.run(CORPUS, new Hidden(), Request.of(0.3).withSeed(7)), is(first));
    assertThat(Optimizer.run(CORPUS, new Hidden(), Request.of(0.3).withSeed(8)), is(not(first)));
  }

  @Test
  void confidenceCombinesDocumentsAndNotMentions() {
    Iterator<Double> own = Arrays.asList(0.2, 0.5, null, 0.1).iterator();
    Extractor extractor = new Hidden(tuple -> new Tuple(tuple.values(), own.next(), "here"));
    Corpus corpus = Invented.of("Envoy Ada, Envoy Ada", "Envoy Ada", "Envoy Bo");
    List<Fact> facts = Optimizer.run(corpus, extractor, Request.of(1)).facts();
    assertThat(facts.get(0).confidence(), closeTo(1 - 0.5 * 0.3, 1e-15));
    assertThat(facts.get(0).support(), is(2));
    assertThat(facts.get(0).source().id(), is("d1"));
    assertThat(facts.get(1), is(new Fact(List.of("Bo"), 0.1, 1, corpus.get(2), "here")));
  }

  @ParameterizedTest
  @EnumSource
  @NullSource
  void searchTermsNarrowTheDocuments(Strategy strategy) {
    Corpus corpus = Invented.of("Envoy Ada of Oz", "Envoy Bo of  Oz", "Envoy Cy", "roof ozone");
    Hidden extractor = new Hidden();
    Request request = Request.of(1).withStrategy(strategy).withWithin(Search.containing("of Oz"));
    assertThat(Optimizer.run(corpus, extractor, request).facts(), hasSize(1));
    assertThat(extractor.seen.stream().sorted().toList(), contains("d0", "d3"));
  }

  @ParameterizedTest
  @EnumSource
  @NullSource
  void findingNothingTakesEveryCandidate(Strategy strategy) {
    for (Corpus corpus :
        List.of(Invented.of(), Invented.of(""), Invented.of("a", "", "b c", "."))) {
      Result result = Optimizer.run(corpus, new Hidden(), Request.of(0.1).withStrategy(strategy));
      assertThat(result.facts(), is(empty()));
      assertThat(result.report().work().processed(), is((long) corpus.size()));
      assertThat(result.report().estimatedRecall(), is(1.0));
    }
  }

  @Test
  void predictionCallsNothingAndSeesTheLiterals() {
    Open extractor = new Open();
    List<Forecast> forecasts = Optimizer.predict(CORPUS, extractor, Request.of(0.8));
    assertThat(extractor.seen, is(empty()));
    assertThat(forecasts.stream().map(Forecast::strategy).toList(), contains(Strategy.values()));
    assertThat(Optimizer.cheapest(forecasts, 0.8).strategy(), is(Strategy.QUERY_GENERATION));
    assertThat(forecasts.get(0).work(1).orElseThrow(), is(new Work(0, DOCUMENTS, DOCUMENTS)));
  }

  @Test
  void progressIsReportedAndARunCanBeCancelled() {
    List<Double> done = new ArrayList<>();
    Request request =
        Request.of(0.9)
            .withListener((processed, tuples, share) -> done.add(share))
            .withCancelCheck(
                () -> {
                  if (done.size() == 50) {
                    throw new CancellationException();
                  }
                });
    Hidden extractor = new Hidden();
    assertThrows(CancellationException.class, () -> Optimizer.run(CORPUS, extractor, request));
    assertThat(extractor.seen, hasSize(50));
    assertThat(done, everyItem(closeTo(0.5, 0.5)));
    assertThat(done.get(49), greaterThan(0.0));
  }

  @Test
  void aMalformedTupleNamesItsDocument() {
    Corpus corpus = Invented.of("", "Envoy Ada");
    for (Tuple bad : List.of(Tuple.of("a", "b"), new Tuple(List.of("a"), Double.NaN, null))) {
      Exception e =
          assertThrows(
              StairjoinException.class,
              () -> Optimizer.run(corpus, new Hidden(tuple -> bad), Request.of(1)));
      assertThat(e.getMessage(), containsString("in document d1"));
    }
  }

  private static Extractor hinted(String hint) {
    return new Hidden() {
      @Override
      public List<String> hints() {
        return List.of(hint);
      }
    };
  }

  /** Over ten seeds, of which nine must come within 0.05 of the target. */
  private static double meanCalls(Supplier<Extractor> extractor, Request request) {
    List<Result> results =
        LongStream.range(0, 10)
            .mapToObj(seed -> Optimizer.run(CORPUS, extractor.get(), request.withSeed(seed)))
            .toList();
    double enough = (request.recall() - 0.05) * ENVOYS;
    assertThat(
        results.stream().filter(each -> each.facts().size() >= enough).count(),
        greaterThanOrEqualTo(9L));
    return results.stream().mapToLong(each -> each.report().work().processed()).sum() / 10.0;
  }
}
