package dev.stairjoin.text.sql;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.jdbc.spi.Job;
import dev.stairjoin.text.goodness.Goodness;
import dev.stairjoin.text.goodness.Option;
import dev.stairjoin.text.optimizer.Report;
import dev.stairjoin.text.optimizer.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The extractions of one execution. */
final class TextJob implements Job {
  private final Map<String, Extraction> extractions = new LinkedHashMap<>();

  TextJob(List<Extraction> all) {
    all.forEach(extraction -> extractions.put(extraction.name, extraction));
  }

  @Override
  public List<@Nullable Object[]> rows(String call) {
    Extraction extraction = named(call);
    plan(extraction);
    return extraction.rows();
  }

  /**
   * Chooses by goodness, for all relations of the same weight at once. One that reads another's
   * rows has no documents to predict from until that has run, so it is planned alone.
   */
  private void plan(Extraction one) {
    Double weight = one.relation.qualityWeight();
    if (weight == null || one.chosen() != null) {
      return;
    }
    List<Extraction> group =
        one.relation.source().isComputed()
            ? List.of(one)
            : extractions.values().stream()
                .filter(
                    e ->
                        weight.equals(e.relation.qualityWeight())
                            && !e.relation.source().isComputed())
                .toList();
    List<Option> best = Goodness.best(group.stream().map(Extraction::options).toList(), weight);
    for (int i = 0; i < group.size(); i++) {
      group.get(i).choose(best.get(i));
    }
  }

  @Override
  public String explain() {
    StringBuilder text = new StringBuilder();
    for (Extraction extraction : extractions.values()) {
      if (extraction.relation.source().isComputed()) {
        text.append(
            Explanation.unplanned(extraction, "no prediction: its source is itself extracted"));
      } else {
        plan(extraction);
        text.append(Explanation.before(extraction));
      }
    }
    return text.toString();
  }

  @Override
  public String report(List<List<String>> joins) {
    StringBuilder text = new StringBuilder();
    for (Extraction extraction : extractions.values()) {
      Result result = extraction.result();
      text.append(
          result == null
              ? Explanation.unplanned(extraction, "not run: the query did not need its rows")
              : Explanation.after(extraction, result));
    }
    for (List<String> join : joins) {
      List<Report> reports =
          join.stream()
              .map(call -> named(call).result())
              .filter(Objects::nonNull)
              .map(Result::report)
              .toList();
      if (reports.size() == join.size()) {
        text.append(Explanation.ofJoin(join, reports));
      }
    }
    return text.toString();
  }

  private Extraction named(String call) {
    return requireNonNull(extractions.get(call));
  }
}
