package dev.stairjoin.match.tracker;

import dev.stairjoin.match.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A reviewer's last word on a task.
 *
 * @param seated whether it takes part in the task's present count, unless that is full
 */
public record Ballot(
    String task, String reviewer, Answer answer, String channel, long answeredAt, boolean seated) {
  /** Returns each task's ballots that are not withdrawn, in the order in which they count. */
  public static Map<String, List<Ballot>> byTask(Transaction transaction) {
    return where(transaction, "e.answer <> 'withdrawn'").stream()
        .collect(Collectors.groupingBy(Ballot::task));
  }

  /** Returns a reviewer's name as it was first spelled, so that "Ann" and "ann" share one vote. */
  static String knownAs(Transaction transaction, String name) {
    String exact = "SELECT reviewer FROM stairjoin_votes WHERE reviewer = ? LIMIT 1";
    if (!transaction.texts(exact, name).isEmpty()) {
      return name;
    }
    return transaction.texts("SELECT DISTINCT reviewer FROM stairjoin_votes").stream()
        .filter(name::equalsIgnoreCase)
        .findAny()
        .orElse(name);
  }

  static List<Ballot> seated(Transaction transaction, String task) {
    return where(transaction, "v.task = ? AND v.seat IS NOT NULL", task);
  }

  static Optional<Ballot> find(Transaction transaction, String task, String reviewer) {
    return where(transaction, "v.task = ? AND v.reviewer = ?", task, reviewer).stream().findAny();
  }

  private static List<Ballot> where(Transaction transaction, String condition, Object... values) {
    return transaction.list(
        "SELECT v.task, v.reviewer, e.answer, e.channel, e.answered_at, v.seat"
            + " FROM stairjoin_votes v JOIN stairjoin_events e ON e.seq = v.seq"
            + (" WHERE " + condition + " ORDER BY v.seat NULLS LAST, v.seq"),
        row ->
            new Ballot(
                row.getString(1),
                row.getString(2),
                Transaction.constant(Answer.class, row.getString(3)),
                row.getString(4),
                row.getLong(5),
                row.getObject(6) != null),
        values);
  }
}
