package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import java.util.Comparator;
import java.util.List;

/** The entry point: predicts and runs extractions. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * One forecast for each strategy, in the order of {@link Strategy}. Never calls the extractor.
   * The curves cover every recall, whatever the request's target and strategy.
   */
  public static List<Forecast> predict(Corpus corpus, Extractor extractor, Request request) {
    Search required = extractor.required();
    Search hints = Search.anyOf(extractor.hints().stream().map(Search::containing).toList());
    int documents = 0;
    int candidates = 0;
    boolean hinted = false;
    for (int position = 0; position < corpus.size(); position++) {
      request.cancelCheck().run();
      String text = corpus.get(position).text();
      if (request.within().matches(text)) {
        documents++;
        candidates += required.matches(text) ? 1 : 0;
        hinted = hinted || (!extractor.hints().isEmpty() && hints.matches(text));
      }
    }
    return Statistics.assumed(documents, candidates, hinted).forecasts(extractor.cost());
  }

  /** The strategy that is cheapest for a recall. Scanning reaches every recall. */
  public static Forecast cheapest(List<Forecast> forecasts, double recall) {
    return forecasts.stream()
        .min(Comparator.comparingDouble(each -> each.cost(recall)))
        .orElseThrow();
  }

  /** The same corpus, extractor and request give the same result. */
  public static Result run(Corpus corpus, Extractor extractor, Request request) {
    boolean inOrder = request.strategy() == null || request.strategy() == Strategy.SCAN;
    return request.recall() == 1 && inOrder
        ? FullPass.run(corpus, extractor, request)
        : new Run(corpus, extractor, request).execute();
  }
}
