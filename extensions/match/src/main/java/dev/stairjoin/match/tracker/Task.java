package dev.stairjoin.match.tracker;

import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tracker of one pair, as last read from the store.
 *
 * @param pair the records' numbers in the present run, or null if one has changed or gone
 * @param probability the matcher's, which is the prior of the votes
 * @param round how many times it has been asked
 */
public record Task(
    String id,
    @Nullable Pair pair,
    double probability,
    Quorum quorum,
    State state,
    @Nullable Verdict verdict,
    int round,
    @Nullable Long expiresAt) {
  /** Joins a task {@code t} to its subjects {@code l} and {@code r}. */
  public static final String WITH_SUBJECTS =
      " FROM stairjoin_tasks t JOIN stairjoin_subjects l ON l.subject = t.left_subject"
          + " JOIN stairjoin_subjects r ON r.subject = t.right_subject ";

  static final String OPEN = "t.state IN ('created', 'posted')";

  /** Returns every task, the most useful first. */
  public static List<Task> all(Transaction transaction) {
    return where(transaction, "1 = 1");
  }

  /** Returns the tasks that wait for answers, the most useful first. */
  public static List<Task> open(Transaction transaction) {
    return where(transaction, OPEN);
  }

  /** Returns the verdicts on the present records, with true for "same". */
  public static Map<Pair, Boolean> verdicts(Transaction transaction) {
    Map<Pair, Boolean> verdicts = new HashMap<>();
    for (Task task : where(transaction, "t.verdict IN ('same', 'different')")) {
      if (task.pair != null) {
        verdicts.put(task.pair, task.verdict == Verdict.SAME);
      }
    }
    return verdicts;
  }

  static Optional<Task> find(Transaction transaction, String id) {
    return where(transaction, "t.task = ?", id).stream().findAny();
  }

  static List<Task> where(Transaction transaction, String condition, Object... values) {
    return transaction.list(
        "SELECT t.task, l.record, r.record, t.probability, t.answers, t.agree, t.state, t.verdict,"
            + (" t.round, t.expires_at" + WITH_SUBJECTS)
            + ("WHERE " + condition + " ORDER BY t.usefulness DESC, t.task"),
        Task::read,
        values);
  }

  private static Task read(ResultSet row) throws SQLException {
    String verdict = row.getString(8);
    return new Task(
        row.getString(1),
        row.getObject(2) == null || row.getObject(3) == null
            ? null
            : Pair.of(row.getInt(2), row.getInt(3)),
        row.getDouble(4),
        new Quorum(row.getInt(5), row.getInt(6)),
        Transaction.constant(State.class, row.getString(7)),
        verdict == null ? null : Transaction.constant(Verdict.class, verdict),
        row.getInt(9),
        row.getObject(10) == null ? null : row.getLong(10));
  }

  Task in(State next, @Nullable Verdict outcome) {
    return new Task(id, pair, probability, quorum, next, outcome, round, expiresAt);
  }

  Task with(Quorum other) {
    return new Task(id, pair, probability, other, state, verdict, round, expiresAt);
  }

  Task expiringAt(@Nullable Long time) {
    return new Task(id, pair, probability, quorum, state, verdict, round, time);
  }

  Task nextRound() {
    return new Task(id, pair, probability, quorum, State.CREATED, null, round + 1, null);
  }
}
