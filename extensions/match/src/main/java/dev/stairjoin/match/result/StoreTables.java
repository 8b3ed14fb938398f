package dev.stairjoin.match.result;

import com.google.common.base.Suppliers;
import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Scores;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A store as SQL tables. */
final class StoreTables implements TableSet {
  private static final List<String> NAMES =
      List.of(
          "records", "pairs", "clusters", "tasks", "answers", "task_history", "rejected_answers");

  private final Store store;

  /** Answers change the other tables, but these only a run of {@code match} does. */
  private @Nullable Run run;

  private @Nullable LoadedTable records;

  private StoreTables(Store store) {
    this.store = store;
  }

  static TableSet open(String name) {
    return new StoreTables(Store.open(name));
  }

  @Override
  public String location() {
    return store.location().toString();
  }

  @Override
  public List<String> names() {
    return NAMES;
  }

  @Override
  public long revision() {
    return store.read(Transaction::revision);
  }

  /** Only the reading is done in the transaction, since answers to an SQLite file wait for it. */
  @Override
  public synchronized List<LoadedTable> load(List<String> names, Progress progress) {
    List<Supplier<LoadedTable>> tables =
        store.read(
            transaction -> {
              Supplier<Ledger> ledger = Suppliers.memoize(() -> Ledger.read(transaction));
              Supplier<Supplier<Outcome>> outcome =
                  Suppliers.memoize(() -> outcome(transaction, ledger.get(), progress));
              return names.stream()
                  .map(name -> read(name, transaction, ledger, outcome, progress))
                  .toList();
            });
    return tables.stream().map(Supplier::get).toList();
  }

  private Supplier<LoadedTable> read(
      String name,
      Transaction transaction,
      Supplier<Ledger> ledger,
      Supplier<Supplier<Outcome>> outcome,
      Progress progress) {
    return switch (name) {
      case "records" -> later(() -> run(transaction, progress), this::records);
      case "pairs" -> later(outcome, found -> pairs(found.get()).toTable());
      case "clusters" -> later(outcome, found -> clusters(found.get()).toTable());
      case "tasks" -> TaskTables.tasks(transaction, ledger.get())::toTable;
      case "answers" -> TaskTables.answers(transaction, ledger.get())::toTable;
      case "task_history" -> TaskTables.history(transaction)::toTable;
      case "rejected_answers" -> TaskTables.rejects(transaction)::toTable;
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static <T> Supplier<LoadedTable> later(Supplier<T> read, Function<T, LoadedTable> build) {
    T input = read.get();
    return () -> build.apply(input);
  }

  private Supplier<Outcome> outcome(Transaction transaction, Ledger ledger, Progress progress) {
    Run current = run(transaction, progress);
    List<ScoredPair> scores = Scores.read(transaction);
    return Suppliers.memoize(() -> new Outcome(current, scores, ledger));
  }

  private Run run(Transaction transaction, Progress progress) {
    if (run == null || !run.isCurrent(transaction)) {
      run = null;
      records = null;
      run = Run.read(transaction, progress);
    }
    return run;
  }

  private LoadedTable records(Run current) {
    if (records == null) {
      Records all = current.records();
      Listing<Integer> listing = identified(current);
      all.attributes().forEach(column -> listing.cells(column.name(), r -> all.value(r, column)));
      records = listing.toTable();
    }
    return records;
  }

  private static Listing<Integer> identified(Run run) {
    return new Listing<>(IntStream.range(0, run.records().size()).boxed().toList())
        .text("source", run::sourceName)
        .text("id", run.records()::id);
  }

  private static Listing<Integer> clusters(Outcome outcome) {
    List<List<Integer>> members = outcome.members();
    return identified(outcome.run())
        .add("cluster_id", FieldType.BIGINT, outcome::entityOf)
        .add("cluster_size", FieldType.BIGINT, r -> members.get(outcome.entityOf(r) - 1).size());
  }

  private static Listing<Decision> pairs(Outcome outcome) {
    Run run = outcome.run();
    return new Listing<>(outcome.decisions())
        .text("left_source", d -> run.sourceName(d.pair().left()))
        .text("left_id", d -> run.records().id(d.pair().left()))
        .text("right_source", d -> run.sourceName(d.pair().right()))
        .text("right_id", d -> run.records().id(d.pair().right()))
        .text("state", d -> Transaction.spelling(d.status()))
        .add("conf", FieldType.DOUBLE, Decision::confidence)
        .add("prior", FieldType.DOUBLE, Decision::probability)
        .text("decided_by", Decision::basis)
        .text("task_id", Decision::task);
  }

  @Override
  public void close() {
    store.close();
  }
}
