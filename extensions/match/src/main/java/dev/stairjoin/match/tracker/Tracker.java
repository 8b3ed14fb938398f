package dev.stairjoin.match.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.stairjoin.match.store.Setting;
import dev.stairjoin.match.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves tasks on, within one writing transaction, as events arrive and time passes. */
public final class Tracker {
  private static final int MOST_KEPT_CHARACTERS = 4096;

  private final Transaction transaction;
  private final Lifecycle lifecycle;
  private final long now;

  public Tracker(Transaction transaction, Instant now) {
    this.transaction = transaction;
    this.lifecycle = new Lifecycle(transaction, now);
    this.now = now.toEpochMilli();
  }

  /** Takes an event of any quality, any number of times. */
  public Receipt receive(String channel, Event event) {
    Optional<String> fault = event.fault();
    if (fault.isPresent()) {
      return reject(channel, event, fault.get());
    }
    Task task = Task.find(transaction, event.task()).orElse(null);
    if (task == null) {
      return reject(channel, event, "this store has no task '" + event.task() + "'");
    }
    Answer answer = Answer.parse(event.answer()).orElseThrow();
    String reviewer = Ballot.knownAs(transaction, event.reviewer());
    Optional<Ballot> before = Ballot.find(transaction, task.id(), reviewer);
    long lastTime = before.map(Ballot::answeredAt).orElse(Long.MIN_VALUE);
    long time = event.time() == null ? Math.max(now, lastTime) : event.time().toEpochMilli();
    int seq = transaction.nextNumber("stairjoin_events", "seq");
    int added =
        transaction.update(
            "INSERT INTO stairjoin_events VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            seq,
            task.id(),
            reviewer,
            answer,
            channel,
            event.id(),
            time,
            now);
    if (added == 0) {
      return Receipt.REPEATED;
    }
    if (time >= lastTime) {
      vote(task, reviewer, answer, seq);
      if (task.state() == State.CREATED && task.pair() != null) {
        task = task.in(State.POSTED, null);
        lifecycle.move(task, "answered by " + channel);
      }
      lifecycle.decide(task);
    }
    return Receipt.ACCEPTED;
  }

  /** A revision keeps the seat of the vote that it replaces. */
  private void vote(Task task, String reviewer, Answer answer, int seq) {
    transaction.update(
        "INSERT INTO stairjoin_votes VALUES (?, ?, ?, ?)"
            + " ON CONFLICT (task, reviewer) DO UPDATE SET seq = excluded.seq, seat = CASE"
            + " WHEN excluded.seat IS NOT NULL THEN COALESCE(stairjoin_votes.seat, excluded.seat) END",
        task.id(),
        reviewer,
        seq,
        answer == Answer.WITHDRAWN ? null : seq);
  }

  private Receipt reject(String channel, Event event, String reason) {
    transaction.update(
        "INSERT INTO stairjoin_rejects VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        Hashing.sha256().hashString(channel + event.body(), UTF_8).toString(),
        channel,
        storable(event.body()),
        storable(reason),
        now);
    return new Receipt(Receipt.Kind.REJECTED, reason);
  }

  /** PostgreSQL refuses NUL in text. */
  private static String storable(String text) {
    return Ascii.truncate(text, MOST_KEPT_CHARACTERS, "...").replace('\0', '\uFFFD');
  }

  /**
   * Returns the open tasks that a channel has yet to send, and notes that it is about to. After a
   * crash they are returned again, and meanwhile no run of {@code match} drops them.
   */
  public List<Question> intend(String channel, Predicate<String> wanted, boolean sentToo) {
    String unsent =
        " AND NOT EXISTS (SELECT 1 FROM stairjoin_postings p"
            + " WHERE p.task = t.task AND p.channel = ? AND p.sent >= ?)";
    List<Question> questions =
        Question.where(transaction, Task.OPEN + unsent, wanted, channel, sentToo ? 2 : 1);
    for (Question question : questions) {
      transaction.queue(
          "INSERT INTO stairjoin_postings VALUES (?, ?, 0) ON CONFLICT DO NOTHING",
          question.task(),
          channel);
    }
    return questions;
  }

  /** Notes that questions have gone out. With no lifetime, they wait for ever. */
  public void posted(String channel, List<Question> questions, @Nullable Duration lifetime) {
    List<Task> tasks = new ArrayList<>();
    for (Question question : questions) {
      Task.find(transaction, question.task())
          .filter(task -> task.round() == question.round())
          .ifPresent(tasks::add);
    }
    for (Task task : tasks) {
      transaction.queue(
          "UPDATE stairjoin_postings SET sent = 1 WHERE task = ? AND channel = ?",
          task.id(),
          channel);
      lifecycle.posted(task, channel, lifetime);
    }
  }

  /** Expires the tasks whose time has run out, and returns how many there were. */
  public int expire() {
    List<Task> overdue = Task.where(transaction, "t.state = 'posted' AND t.expires_at <= ?", now);
    overdue.forEach(lifecycle::expire);
    return overdue.size();
  }

  /** Opens the unresolved tasks again, and returns how many there were. */
  public int askAgain() {
    List<Task> unresolved =
        Task.where(
            transaction,
            "t.verdict = 'unresolved' AND l.record IS NOT NULL AND r.record IS NOT NULL");
    unresolved.forEach(lifecycle::askAgain);
    return unresolved.size();
  }

  /** Sets the quorum of open and future tasks. No vote that was counted is dropped. */
  public void require(Quorum quorum) {
    Setting.ANSWERS.set(transaction, quorum.answers());
    Setting.AGREE.set(transaction, quorum.agree());
    Map<String, List<Ballot>> ballots = Ballot.byTask(transaction);
    for (Task task : Task.open(transaction)) {
      int votes =
          (int) ballots.getOrDefault(task.id(), List.of()).stream().filter(Ballot::seated).count();
      Task changed = task.with(quorum.atLeast(Math.min(votes, Quorum.MOST_ANSWERS)));
      if (!changed.equals(task)) {
        lifecycle.save(changed);
        if (votes > 0) {
          lifecycle.decide(changed);
        }
      }
    }
  }
}
