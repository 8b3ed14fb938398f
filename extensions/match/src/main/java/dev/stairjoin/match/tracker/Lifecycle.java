package dev.stairjoin.match.tracker;

import dev.stairjoin.match.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state machine of a task. Each step saves the task and adds to its history.
 *
 * <pre>
 * created -> posted -> reviewable -> completed
 *    ^        |  ^                      |
 *    |        v  '------- undo ---------|
 *    |---- expired                      |
 *    '------------- asked again --------'
 * </pre>
 */
final class Lifecycle {
  /** A task that expires in this round is left unresolved. */
  private static final int LAST_ROUND = 3;

  private final Transaction transaction;
  private final long now;

  Lifecycle(Transaction transaction, Instant now) {
    this.transaction = transaction;
    this.now = now.toEpochMilli();
  }

  void posted(Task task, String channel, @Nullable Duration lifetime) {
    Task timed = lifetime == null ? task : task.expiringAt(now + lifetime.toMillis());
    if (task.state().isOpen()) {
      move(timed.in(State.POSTED, null), "sent out by " + channel);
    }
  }

  /** Brings a task in line with its votes. It depends on them alone, so it can be repeated. */
  void decide(Task task) {
    if (task.pair() == null || task.state() == State.EXPIRED) {
      return;
    }
    List<Answer> votes =
        Ballot.seated(transaction, task.id()).stream().map(Ballot::answer).toList();
    Verdict verdict = task.quorum().decide(votes).orElse(null);
    if (verdict == task.verdict()) {
      return;
    }
    if (verdict == null) {
      move(task.in(State.POSTED, null), "an answer was withdrawn or revised");
      return;
    }
    List<Answer> counted = votes.stream().limit(task.quorum().answers()).toList();
    move(
        task.in(State.REVIEWABLE, null),
        "%d same, %d different, %d unsure"
            .formatted(
                Collections.frequency(counted, Answer.SAME),
                Collections.frequency(counted, Answer.DIFFERENT),
                Collections.frequency(counted, Answer.UNSURE)));
    move(task.in(State.COMPLETED, verdict), Transaction.spelling(verdict));
  }

  /** The votes so far stay, and so a later round asks only for the rest. */
  void expire(Task task) {
    boolean last = task.round() >= LAST_ROUND;
    move(task.in(State.EXPIRED, last ? Verdict.UNRESOLVED : null), "too few answers came in time");
    if (!last) {
      askAgain(task);
    }
  }

  /** A split vote is set aside, since more votes on top of it would weaken the quorum. */
  void askAgain(Task task) {
    if (task.state() == State.COMPLETED) {
      transaction.queue("UPDATE stairjoin_votes SET seat = NULL WHERE task = ?", task.id());
    }
    transaction.queue("DELETE FROM stairjoin_postings WHERE task = ?", task.id());
    move(task.nextRound(), "asked again");
    decide(task.nextRound());
  }

  /** Closes an open task whose record has changed, and revives one whose record is back. */
  void follow(Task task) {
    if (task.pair() == null && task.state().isOpen()) {
      move(task.in(State.EXPIRED, null), "a record was changed or removed");
    } else if (task.pair() != null && task.state() == State.EXPIRED && task.verdict() == null) {
      askAgain(task);
    } else {
      decide(task);
    }
  }

  void move(Task task, String reason) {
    save(task);
    record(task.id(), task.state(), task.round(), reason);
  }

  void save(Task task) {
    transaction.queue(
        "UPDATE stairjoin_tasks"
            + " SET answers = ?, agree = ?, state = ?, verdict = ?, round = ?, expires_at = ?"
            + " WHERE task = ?",
        task.quorum().answers(),
        task.quorum().agree(),
        task.state(),
        task.verdict(),
        task.round(),
        task.expiresAt(),
        task.id());
  }

  void record(String task, State state, int round, String reason) {
    transaction.queue(
        "INSERT INTO stairjoin_history VALUES (?, ?, ?, ?, ?, ?)",
        transaction.nextNumber("stairjoin_history", "seq"),
        task,
        state,
        round,
        reason,
        now);
  }
}
