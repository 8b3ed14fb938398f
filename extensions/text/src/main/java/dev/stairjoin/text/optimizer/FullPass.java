package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import java.util.List;

/**
 * An exact run, with no index and nothing to learn. It skips only the documents that lack what the
 * extractor requires, and under {@link Strategy#SCAN} not even those.
 */
final class FullPass {
  private FullPass() {}

  static Result run(Corpus corpus, Extractor extractor, Request request) {
    Ledger ledger = new Ledger(corpus, extractor, request.cancelCheck());
    Search required = extractor.required();
    boolean filtered = request.strategy() == null && !required.equals(Search.EVERYTHING);
    Degrees useful = new Degrees();
    int documents = 0;
    int candidates = 0;
    for (int document = 0; document < corpus.size(); document++) {
      String text = ledger.retrieve(document);
      if (!request.within().matches(text)) {
        continue;
      }
      boolean candidate = required.matches(text);
      documents++;
      candidates += candidate ? 1 : 0;
      if (candidate || !filtered) {
        int tuples = ledger.process(document).entries().size();
        useful.add(tuples, tuples > 0 ? 1 : 0);
        double done = (document + 1.0) / corpus.size();
        request.listener().progress(ledger.work(0), ledger.entries().size(), done);
      }
    }
    Degrees tuples = new Degrees();
    ledger.entries().forEach(entry -> tuples.add(entry.support(), 1));
    Models models =
        Statistics.assumed(documents, candidates, !extractor.hints().isEmpty(), tuples, useful);
    return new Result(
        ledger.facts(),
        new Report(
            models.forecasts(extractor.cost()),
            filtered ? Strategy.FILTERED_SCAN : Strategy.SCAN,
            List.of(),
            ledger.work(0),
            corpus.size(),
            1,
            true));
  }
}
