package dev.stairjoin.text.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.stairjoin.jdbc.spi.Call;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.goodness.Option;
import dev.stairjoin.text.named.Declaration;
import dev.stairjoin.text.optimizer.Fact;
import dev.stairjoin.text.optimizer.Forecast;
import dev.stairjoin.text.optimizer.Optimizer;
import dev.stairjoin.text.optimizer.Request;
import dev.stairjoin.text.optimizer.Result;
import dev.stairjoin.text.program.ProgramExtractor;
import dev.stairjoin.text.source.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call in one execution. */
final class Extraction {

  final String name;
  final Relation relation;
  private final Supplier<Documents> documents;
  private final Run run;
  private final List<Narrowed> candidates;
  private final Supplier<List<Option>> options = Suppliers.memoize(this::findOptions);
  private @Nullable Option chosen;
  private @Nullable Result result;
  private boolean foundIndex;

  Extraction(Call call, Relation relation, Supplier<Documents> documents, Run run) {
    this.name = call.name();
    this.relation = relation;
    this.documents = documents;
    this.run = run;
    candidates =
        relation.candidates().stream()
            .map(each -> new Narrowed(each, relation.fields(), call.demand()))
            .toList();
  }

  /** The ways to run it, for a choice by goodness. */
  List<Option> options() {
    return options.get();
  }

  private List<Option> findOptions() {
    List<Option> all = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      Narrowed extractor = candidates.get(i);
      all.addAll(Option.allOf(i, extractor, predict(extractor), relation.strategy()));
    }
    return all;
  }

  void choose(Option option) {
    chosen = option;
  }

  /** Null unless it has a quality weight and has been planned. */
  @Nullable Option chosen() {
    return chosen;
  }

  Narrowed extractor() {
    return candidates.get(chosen == null ? 0 : chosen.extractor());
  }

  /** Null unless the extractor is a program. */
  @Nullable ProgramExtractor program() {
    Declaration declared = relation.candidates().get(chosen == null ? 0 : chosen.extractor());
    return declared.extractor() instanceof ProgramExtractor program ? program : null;
  }

  double target() {
    return chosen == null ? relation.recall() : chosen.recall();
  }

  long seed() {
    return run.seed();
  }

  Corpus corpus() {
    return documents.get().corpus();
  }

  List<Forecast> predict(Narrowed extractor) {
    return Optimizer.predict(corpus(), extractor, request(extractor));
  }

  /** Whether an earlier run had indexed the documents. */
  boolean foundIndex() {
    return foundIndex;
  }

  /** Null until it has run. */
  @Nullable Result result() {
    return result;
  }

  List<@Nullable Object[]> rows() {
    Narrowed extractor = extractor();
    Corpus corpus = corpus();
    foundIndex = corpus.isIndexed();
    Meter meter = new Meter("Extracting " + String.join(", ", relation.fields()), run);
    ProgramExtractor program = program();
    try (program) {
      result =
          Optimizer.run(
              corpus, extractor, request(extractor).withListener(meter).withCancelCheck(meter));
    }
    meter.finish();
    if (extractor.misquoted() > 0) {
      run.warn(
          "Tuples of the extractor '%s' that were left out, because a field that it declares verbatim was not in the document: %d"
              .formatted(extractor.name(), extractor.misquoted()));
    }
    return result.facts().stream().map(this::row).toList();
  }

  private Request request(Narrowed extractor) {
    return Request.of(target())
        .withStrategy(relation.strategy())
        .withSeed(run.seed())
        .withWithin(extractor.within())
        .withCancelCheck(run.cancelCheck());
  }

  private @Nullable Object[] row(Fact fact) {
    List<@Nullable Object> row = new ArrayList<>(fact.values());
    if (relation.countsDocuments()) {
      // A run that stopped early has seen only some of the word's documents.
      boolean sawAll = requireNonNull(result).report().exact();
      row.add(
          (long)
              (sawAll
                  ? fact.support()
                  : corpus().documentFrequency(requireNonNull(fact.values().get(0)))));
    }
    row.add(fact.confidence());
    row.add(documents.get().id(fact.source()));
    row.add(fact.snippet());
    return row.toArray();
  }
}
