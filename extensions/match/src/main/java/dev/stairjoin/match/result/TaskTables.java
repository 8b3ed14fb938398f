package dev.stairjoin.match.result;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.match.consensus.Reliability;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Answer;
import dev.stairjoin.match.tracker.Ballot;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.storage.FieldType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The tables about the review, which need none of the records. */
final class TaskTables {
  private static final List<String> PAIR_COLUMNS =
      List.of("left_source", "left_id", "right_source", "right_id");

  private TaskTables() {}

  static Listing<Task> tasks(Transaction transaction, Ledger ledger) {
    Listing<Task> listing =
        identified(transaction, ledger.tasks(), Task::id)
            .text("state", task -> Transaction.spelling(task.state()))
            .text("verdict", t -> t.verdict() == null ? null : Transaction.spelling(t.verdict()));
    for (Answer answer : List.of(Answer.SAME, Answer.DIFFERENT, Answer.UNSURE)) {
      listing.add(
          Transaction.spelling(answer),
          FieldType.BIGINT,
          task -> ledger.counted(task).stream().filter(b -> b.answer() == answer).count());
    }
    return listing
        .add("answers", FieldType.BIGINT, task -> task.quorum().answers())
        .add("agree", FieldType.BIGINT, task -> task.quorum().agree())
        .add("round", FieldType.BIGINT, Task::round)
        .add("expires_at", FieldType.TIMESTAMP, t -> t.state().isOpen() ? t.expiresAt() : null)
        .add("obsolete", FieldType.BOOLEAN, task -> task.pair() == null);
  }

  static Listing<Ballot> answers(Transaction transaction, Ledger ledger) {
    List<Ballot> ballots =
        ledger.tasks().stream().flatMap(t -> ledger.ballots(t).stream()).toList();
    Set<Ballot> counted = new HashSet<>();
    ledger.tasks().forEach(task -> counted.addAll(ledger.counted(task)));
    Function<Ballot, Optional<Reliability>> reliability =
        ballot -> Optional.ofNullable(ledger.consensus().reviewers().get(ballot.reviewer()));
    return identified(transaction, ballots, Ballot::task)
        .text("reviewer", Ballot::reviewer)
        .text("answer", ballot -> Transaction.spelling(ballot.answer()))
        .add("counted", FieldType.BOOLEAN, counted::contains)
        .text("channel", Ballot::channel)
        .add("answered_at", FieldType.TIMESTAMP, Ballot::answeredAt)
        .add(
            "sensitivity",
            FieldType.DOUBLE,
            ballot -> reliability.apply(ballot).map(Reliability::sensitivity).orElse(null))
        .add(
            "specificity",
            FieldType.DOUBLE,
            ballot -> reliability.apply(ballot).map(Reliability::specificity).orElse(null));
  }

  static Listing<List<Object>> history(Transaction transaction) {
    String sql =
        "SELECT task, seq, state, round, reason, changed_at FROM stairjoin_history ORDER BY seq";
    return new Listing<>(rows(transaction, sql))
        .text("task_id", row -> row.get(0))
        .add("step", FieldType.BIGINT, row -> row.get(1))
        .text("state", row -> row.get(2))
        .add("round", FieldType.BIGINT, row -> row.get(3))
        .text("reason", row -> row.get(4))
        .add("changed_at", FieldType.TIMESTAMP, row -> row.get(5));
  }

  static Listing<List<Object>> rejects(Transaction transaction) {
    String sql =
        "SELECT channel, reason, body, received_at FROM stairjoin_rejects ORDER BY received_at, body";
    return new Listing<>(rows(transaction, sql))
        .text("channel", row -> row.get(0))
        .text("reason", row -> row.get(1))
        .text("body", row -> row.get(2))
        .add("received_at", FieldType.TIMESTAMP, row -> row.get(3));
  }

  /** Starts a listing with the id of each item's task, and the sources and ids of its records. */
  private static <T> Listing<T> identified(
      Transaction transaction, List<T> items, Function<T, String> task) {
    Map<Object, List<Object>> pairs = new HashMap<>();
    rows(transaction, "SELECT l.source, l.id, r.source, r.id, t.task" + Task.WITH_SUBJECTS)
        .forEach(row -> pairs.put(row.get(PAIR_COLUMNS.size()), row));
    Listing<T> listing = new Listing<>(items).text("task_id", task::apply);
    for (String column : PAIR_COLUMNS) {
      int place = PAIR_COLUMNS.indexOf(column);
      listing.text(column, item -> requireNonNull(pairs.get(task.apply(item))).get(place));
    }
    return listing;
  }

  private static List<List<Object>> rows(Transaction transaction, String sql) {
    return transaction.list(
        sql,
        row -> {
          List<Object> values = new ArrayList<>();
          for (int c = 1; c <= row.getMetaData().getColumnCount(); c++) {
            values.add(row.getObject(c));
          }
          return values;
        });
  }
}
