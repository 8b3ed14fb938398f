package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entry point: predicts and runs extractions. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * One forecast for each strategy, in the order of {@link Strategy}. Never calls the extractor.
   * The curves cover every recall, whatever the request's target and strategy.
   */
  public static List<Forecast> predict(Corpus corpus, Extractor extractor, Request request) {
    List<Forecast.Point> curve =
        List.of(new Forecast.Point(1, new Work(0, corpus.size(), corpus.size())));
    return Arrays.stream(Strategy.values())
        .map(strategy -> new Forecast(strategy, extractor.cost(), curve))
        .toList();
  }

  /** The strategy that is cheapest for a recall. Scanning reaches every recall. */
  public static Forecast cheapest(List<Forecast> forecasts, double recall) {
    return forecasts.stream()
        .min(Comparator.comparingDouble(each -> each.cost(recall)))
        .orElseThrow();
  }

  /** The same corpus, extractor and request give the same result. */
  public static Result run(Corpus corpus, Extractor extractor, Request request) {
    Map<List<@Nullable String>, Fact> facts = new LinkedHashMap<>();
    long processed = 0;
    for (int position = 0; position < corpus.size(); position++) {
      request.cancelCheck().run();
      Document document = corpus.get(position);
      if (!request.within().matches(document.text())) {
        continue;
      }
      Map<List<@Nullable String>, Fact> found = new HashMap<>();
      for (Tuple tuple : extractor.extract(document, request.cancelCheck())) {
        double p = Objects.requireNonNullElse(tuple.confidence(), extractor.precision());
        found.merge(
            tuple.values(),
            new Fact(tuple.values(), p, 1, document, tuple.snippet()),
            (a, b) -> b.confidence() > a.confidence() ? b : a);
      }
      found.forEach(
          (values, fact) ->
              facts.merge(
                  values,
                  fact,
                  (a, b) ->
                      new Fact(
                          values,
                          1 - (1 - a.confidence()) * (1 - b.confidence()),
                          a.support() + 1,
                          a.source(),
                          a.snippet())));
      request.listener().progress(++processed, facts.size(), (position + 1.0) / corpus.size());
    }
    Work work = new Work(0, corpus.size(), processed);
    List<Forecast> forecasts = predict(corpus, extractor, request);
    return new Result(
        List.copyOf(facts.values()),
        new Report(forecasts, Strategy.SCAN, List.of(), work, corpus.size(), 1, true));
  }
}
