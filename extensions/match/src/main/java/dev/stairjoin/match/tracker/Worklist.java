package dev.stairjoin.match.tracker;

import dev.stairjoin.match.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * One reviewer's share of the work.
 *
 * @param waiting the tasks that still want the reviewer's answer, the most useful first
 * @param answered the tasks that have it, the latest first
 */
public record Worklist(List<String> waiting, List<String> answered) {
  public static Worklist of(Transaction transaction, String reviewer, Predicate<String> wanted) {
    List<String> answered =
        transaction.texts(
            ("SELECT t.task" + Task.WITH_SUBJECTS + "JOIN stairjoin_votes v ON v.task = t.task")
                + " WHERE v.reviewer = ? AND v.seat IS NOT NULL"
                + " AND l.record IS NOT NULL AND r.record IS NOT NULL ORDER BY v.seq DESC",
            Ballot.knownAs(transaction, reviewer));
    List<String> waiting =
        transaction.texts(
            "SELECT task FROM stairjoin_tasks WHERE state = 'posted' ORDER BY usefulness DESC, task");
    waiting.removeIf(wanted.negate().or(new HashSet<>(answered)::contains));
    return new Worklist(waiting, answered);
  }
}
