package dev.stairjoin.text.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.goodness.Option;
import dev.stairjoin.text.optimizer.Forecast;
import dev.stairjoin.text.optimizer.Optimizer;
import dev.stairjoin.text.optimizer.Report;
import dev.stairjoin.text.optimizer.Result;
import dev.stairjoin.text.optimizer.Strategy;
import dev.stairjoin.text.optimizer.Work;
import dev.stairjoin.text.program.ProgramExtractor;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** The paragraphs of EXPLAIN and EXPLAIN ANALYZE. */
final class Explanation {
  private static final int MOST_TERMS_LENGTH = 200;

  private final Extraction extraction;
  private final StringBuilder text = new StringBuilder();

  private Explanation(Extraction extraction) {
    this.extraction = extraction;
    text.append(extraction.name + " from " + extraction.relation.source().label() + ":\n");
  }

  static String unplanned(Extraction extraction, String why) {
    return new Explanation(extraction).line("%s", why).toString();
  }

  static String before(Extraction extraction) {
    List<Forecast> forecasts = extraction.predict(extraction.extractor());
    Strategy forced = extraction.relation.strategy();
    return new Explanation(extraction)
        .request()
        .forecasts("before any call", forecasts)
        .strategy(
            "likely to favour",
            forced == null ? Optimizer.cheapest(forecasts, extraction.target()).strategy() : forced)
        .toString();
  }

  static String after(Extraction extraction, Result result) {
    Report report = result.report();
    Explanation out =
        new Explanation(extraction)
            .request()
            .forecasts("from what the run learned", report.forecasts())
            .strategy("starting with", report.first())
            .line("switches: %d", report.switches().size());
    for (Report.Switch change : report.switches()) {
      out.line(
          "  %s to %s after %d calls: %s",
          change.from().label(), change.to().label(), change.processed(), change.reason());
    }
    Work work = report.work();
    if (work.queries() > 0) {
      out.line("search index: %s", extraction.foundIndex() ? "reused" : "built");
    }
    out.line("queries sent: %d", work.queries())
        .line("documents retrieved: %d", work.retrieved())
        .line("documents processed: %d of %d", work.processed(), report.documents());
    ProgramExtractor program = extraction.program();
    if (program != null) {
      out.line("  sent to the program: %d", program.asked())
          .line("  answered from the cache: %d", work.processed() - program.asked());
    }
    return out.line("cost: %.0f", work.cost(extraction.extractor().cost()))
        .line("tuples: %d", result.facts().size())
        .line("%s", recall(List.of(report)))
        .toString();
  }

  /** A joined row is found if each of its tuples is, and the misses are taken as independent. */
  static String ofJoin(List<String> calls, List<Report> reports) {
    return "Join of " + String.join(" and ", calls) + ":\n  " + recall(reports) + "\n";
  }

  private static String recall(List<Report> reports) {
    if (reports.stream().allMatch(Report::exact)) {
      return "recall: 1 (exact)";
    }
    double product =
        reports.stream().mapToDouble(Report::estimatedRecall).reduce(1, (a, b) -> a * b);
    return String.format(Locale.ROOT, "estimated recall: %.2f (an estimate)", product);
  }

  private Explanation request() {
    Narrowed extractor = extraction.extractor();
    line("documents: %d", extraction.corpus().size());
    Option chosen = extraction.chosen();
    if (chosen != null) {
      line(
          "options at quality_weight %s:",
          plain(requireNonNull(extraction.relation.qualityWeight())));
      for (Option option : extraction.options()) {
        line(
            "  %s by %s to recall %s: quality %.2f, cost %.0f%s",
            extraction.relation.candidates().get(option.extractor()).name(),
            option.strategy().label(),
            plain(option.recall()),
            option.quality(),
            option.cost(),
            option.equals(chosen) ? " (chosen)" : "");
      }
    }
    line(
        "extractor: %s, at a cost of %s retrievals a call",
        extractor.name(), plain(extractor.cost()));
    line("target recall: %s, with seed %d", plain(extraction.target()), extraction.seed());
    if (!extractor.within().equals(Search.EVERYTHING)) {
      line("search terms from the query: %s", brief(extractor.within().toString()));
    }
    if (!extractor.constantHints().isEmpty()) {
      line("hints from the query: %s", brief(String.join(", ", extractor.constantHints())));
    }
    return this;
  }

  private Explanation forecasts(String when, List<Forecast> forecasts) {
    line("predicted cost, %s:", when);
    for (Forecast forecast : forecasts) {
      String cost =
          forecast
              .work(extraction.target())
              .map(
                  work ->
                      Math.round(work.cost(forecast.callCost()))
                          + " ("
                          + work.processed()
                          + " calls)")
              .orElse("out of reach");
      line("  %s: %s, recall ceiling %.2f", forecast.strategy().label(), cost, forecast.ceiling());
    }
    return this;
  }

  private Explanation strategy(String verb, Strategy first) {
    String lead =
        extraction.relation.strategy() == null ? Relation.ADAPTIVE + ", " + verb + " " : "";
    return line("strategy: %s%s", lead, first.label());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private Explanation line(String format, Object... values) {
    text.append("  ").append(String.format(Locale.ROOT, format, values)).append('\n');
    return this;
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static String brief(String terms) {
    return Ascii.truncate(terms, MOST_TERMS_LENGTH, "...").replace('\n', ' ');
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
