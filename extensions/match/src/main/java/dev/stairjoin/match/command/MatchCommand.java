package dev.stairjoin.match.command;

import com.google.common.collect.Lists;
import dev.stairjoin.cli.spi.Console;
import dev.stairjoin.cli.spi.Subcommand;
import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.match.model.Matcher;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Sources;
import dev.stairjoin.match.result.Ledger;
import dev.stairjoin.match.result.Listing;
import dev.stairjoin.match.result.Outcome;
import dev.stairjoin.match.result.Reports;
import dev.stairjoin.match.result.Summary;
import dev.stairjoin.match.store.Location;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Scores;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.StoreFiles;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Agenda;
import dev.stairjoin.match.tracker.Quorum;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Progress;
import dev.stairjoin.storage.write.OutputFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stairjoin match}. Whatever fails, the store stays as it was. */
@Command(
    name = "match",
    customSynopsis = {
      "stairjoin match FILE... --store DB [OPTION]...",
      "       stairjoin match --store DB [--output FILE] [--merged FILE]"
    },
    description = {
      "Finds the records that describe one entity, and merges the sure pairs.",
      "One file is de-duplicated, and several are linked. Unsure pairs wait for stairjoin review."
          + " Run it again when the files change: verdicts on unchanged records stay."
          + " With no file, it writes the store's present results."
    },
    sortOptions = false)
public final class MatchCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A source, named after its stem or as in name=FILE.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--store",
      required = true,
      paramLabel = "DB",
      description = "An SQLite file, made if need be, or a jdbc:postgresql: URL.")
  String storeName = "";

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "The column of ids. By default the one so named, or else the row's number.")
  @Nullable String id;

  @Option(
      names = "--on",
      split = ",",
      paramLabel = "COLUMN",
      description = "Compare only these columns. name=title gives one column's names in two files.")
  List<String> on = new ArrayList<>();

  @Option(names = "--unique-sources", description = "No file has duplicates of its own.")
  boolean uniqueSources;

  @Mixin QuorumOptions quorum = new QuorumOptions();

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Ask about the N most useful pairs, counting those still waiting for answers.")
  @Nullable Integer budget;

  @Option(names = "--output", paramLabel = "FILE", description = "Write the merged pairs.")
  @Nullable Path output;

  @Option(
      names = "--merged",
      paramLabel = "FILE",
      description = "Write one row for each entity, with its sources' ids.")
  @Nullable Path merged;

  @Option(
      names = "--raw-text",
      description = "In those files, put no apostrophe before text that starts with =, +, - or @.")
  boolean rawText;

  @Override
  public void run(Console console) {
    if (budget != null && budget < 0) {
      throw new UsageException("--budget must be 0 or more, not " + budget);
    }
    if (files.isEmpty() && (id != null || !on.isEmpty() || uniqueSources || budget != null)) {
      throw new UsageException("Name the files to match. See stairjoin match --help");
    }
    if (files.stream().anyMatch(StoreFiles::isUrl)) {
      throw new UsageException("A source must be a file. A database's URL goes after --store");
    }
    Targets targets =
        new Targets(
            Location.of(storeName), Lists.transform(DataFiles.resolve(files), DataFile::path));
    targets.add("--output", output);
    targets.add("--merged", merged);
    OutputFile pairsFile = output == null ? null : Listing.file(output, !rawText);
    OutputFile entitiesFile = merged == null ? null : Listing.file(merged, !rawText);
    Consumer<Outcome> report =
        outcome -> {
          if (pairsFile != null) {
            Reports.pairs(outcome).writeTo(pairsFile);
          }
          if (entitiesFile != null) {
            Reports.entities(outcome).writeTo(entitiesFile);
          }
        };
    try (Store store = files.isEmpty() ? Store.open(storeName) : Store.openOrCreate(storeName)) {
      quorum.resolve(store.isNew() ? Quorum.DEFAULT : store.read(Quorum::of));
      Outcome outcome =
          files.isEmpty() ? recall(store, report, console) : match(store, report, console);
      Summary.of(outcome).forEach(console::note);
    }
  }

  private Outcome recall(Store store, Consumer<Outcome> report, Console console) {
    if (quorum.isGiven()) {
      store.update(quorum::applyTo);
    }
    Learner learner = new Learner(store);
    learner.catchUp(console.progress());
    Outcome outcome = learner.outcome(console.progress());
    report.accept(outcome);
    return outcome;
  }

  /** The long work comes before the transaction, so that a review can go on meanwhile. */
  private Outcome match(Store store, Consumer<Outcome> report, Console console) {
    Progress progress = console.progress();
    List<String> columns = on.stream().map(String::strip).toList();
    Run run = Run.of(Sources.read(files, id, progress), columns, uniqueSources);
    Map<Pair, Boolean> verdicts =
        store.isNew() ? Map.of() : store.read(work -> Agenda.verdictsOn(work, run.records()));
    List<ScoredPair> scores = Matcher.of(run.records(), uniqueSources, progress).score(verdicts);
    List<String> notes = new ArrayList<>();
    Outcome outcome =
        store.write(
            transaction -> {
              int verdictsBefore = Task.verdicts(transaction).size();
              notes.addAll(droppedSources(transaction, run));
              run.write(transaction, progress);
              Scores.write(transaction, scores, verdicts);
              quorum.applyTo(transaction);
              new Agenda(transaction, run, Instant.now()).update(scores, budget);
              int lapsed = verdictsBefore - Task.verdicts(transaction).size();
              if (lapsed > 0) {
                notes.add(
                    "Set aside %s on changed or removed records."
                        .formatted(Summary.count(lapsed, "verdict")));
              }
              Outcome result = new Outcome(run, scores, Ledger.read(transaction));
              report.accept(result);
              return result;
            });
    notes.forEach(console::note);
    return outcome;
  }

  private static List<String> droppedSources(Transaction transaction, Run run) {
    List<String> dropped = Run.sourceNames(transaction);
    run.records().sources().forEach(source -> dropped.removeIf(source.name()::equalsIgnoreCase));
    return Lists.transform(
        dropped, name -> "The source " + name + " was not named this time, and is left out.");
  }
}
