package dev.stairjoin.match.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.model.Advice;
import dev.stairjoin.match.model.Questions;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries the tasks over to a new run of {@code match}, and adds tasks for its unsure pairs. */
public final class Agenda {
  private static final int ID_DIGITS = 15;

  /** A task that has never left the store, so that nobody can miss it. */
  private static final String UNSEEN =
      "t.state = 'created' AND t.round = 1"
          + " AND NOT EXISTS (SELECT 1 FROM stairjoin_postings p WHERE p.task = t.task)"
          + " AND NOT EXISTS (SELECT 1 FROM stairjoin_events e WHERE e.task = t.task)";

  private final Transaction transaction;
  private final Lifecycle lifecycle;
  private final Run run;
  private final Map<Integer, Integer> subjectOfRecord = new HashMap<>();

  public Agenda(Transaction transaction, Run run, Instant now) {
    this.transaction = transaction;
    this.lifecycle = new Lifecycle(transaction, now);
    this.run = run;
  }

  /** Returns the verdicts that hold for records that are not stored yet, with true for "same". */
  public static Map<Pair, Boolean> verdictsOn(Transaction transaction, Records records) {
    Map<Integer, Integer> found = Whereabouts.of(Subject.all(transaction), records);
    Map<Pair, Boolean> verdicts = new HashMap<>();
    transaction.each(
        "SELECT left_subject, right_subject, verdict FROM stairjoin_tasks"
            + " WHERE verdict IN ('same', 'different')",
        row -> {
          Integer left = found.get(row.getInt(1));
          Integer right = found.get(row.getInt(2));
          if (left != null && right != null) {
            verdicts.put(Pair.of(left, right), row.getString(3).equals("same"));
          }
        });
    return verdicts;
  }

  /** Gives the tasks the probabilities of new scores, and the open ones their usefulness. */
  public static void rescore(Transaction transaction, List<ScoredPair> scores) {
    Map<Pair, Task> tasks = byPair(Task.all(transaction));
    for (ScoredPair scored : scores) {
      Task task = tasks.get(scored.pair());
      if (task != null) {
        transaction.queue(
            "UPDATE stairjoin_tasks SET probability = ?,"
                + " usefulness = CASE WHEN verdict IS NULL THEN ? ELSE usefulness END WHERE task = ?",
            scored.probability(),
            scored.usefulness(),
            task.id());
      }
    }
  }

  /**
   * Links the old tasks to the run's records, and asks about pairs that never had a task.
   *
   * @param budget how many tasks may be open afterwards, or null for one on each unsure pair
   */
  public void update(List<ScoredPair> scores, @Nullable Integer budget) {
    relink();
    List<Task> unseen = Task.where(transaction, UNSEEN);
    Set<Task> unseenSet = new HashSet<>(unseen);
    List<Task> asked = Task.all(transaction).stream().filter(t -> !unseenSet.contains(t)).toList();
    asked.forEach(lifecycle::follow);

    Set<Pair> askedPairs = byPair(asked).keySet();
    List<ScoredPair> fresh = scores.stream().filter(s -> !askedPairs.contains(s.pair())).toList();
    int waiting = Task.open(transaction).size() - unseen.size();
    List<ScoredPair> chosen =
        budget == null
            ? Questions.unsure(fresh)
            : Questions.mostUseful(fresh, Math.max(0, budget - waiting));

    Set<Pair> chosenPairs = chosen.stream().map(ScoredPair::pair).collect(Collectors.toSet());
    for (Task task : unseen) {
      if (!chosenPairs.contains(task.pair())) {
        transaction.queue("DELETE FROM stairjoin_tasks WHERE task = ?", task.id());
      }
    }
    Set<Pair> kept = byPair(unseen).keySet();
    create(chosen.stream().filter(scored -> !kept.contains(scored.pair())).toList());
    transaction.update(
        "DELETE FROM stairjoin_subjects WHERE"
            + " NOT EXISTS (SELECT 1 FROM stairjoin_tasks WHERE left_subject = subject) AND"
            + " NOT EXISTS (SELECT 1 FROM stairjoin_tasks WHERE right_subject = subject)");
    rescore(transaction, scores);
  }

  private void relink() {
    Map<Integer, Integer> found = Whereabouts.of(Subject.all(transaction), run.records());
    transaction.update("UPDATE stairjoin_subjects SET record = NULL");
    found.forEach(
        (subject, record) -> {
          Subject.save(transaction, subject, run, record);
          subjectOfRecord.put(record, subject);
        });
    // The files may have come in another order.
    transaction.update(
        "UPDATE stairjoin_tasks SET left_subject = right_subject, right_subject = left_subject"
            + " WHERE (SELECT record FROM stairjoin_subjects WHERE subject = left_subject)"
            + " > (SELECT record FROM stairjoin_subjects WHERE subject = right_subject)");
  }

  private void create(List<ScoredPair> pairs) {
    Quorum quorum = Quorum.of(transaction);
    Set<String> ids = new HashSet<>(transaction.texts("SELECT task FROM stairjoin_tasks"));
    // All subjects come first, so that no batch of tasks runs before one that it refers to.
    for (ScoredPair scored : pairs) {
      subjectOf(scored.pair().left());
      subjectOf(scored.pair().right());
    }
    Map<String, ScoredPair> tasks = new LinkedHashMap<>();
    for (ScoredPair scored : pairs) {
      String id = newId(scored.pair(), ids);
      tasks.put(id, scored);
      transaction.queue(
          "INSERT INTO stairjoin_tasks VALUES (?, ?, ?, ?, ?, ?, ?, 'created', NULL, 1, NULL)",
          id,
          subjectOf(scored.pair().left()),
          subjectOf(scored.pair().right()),
          scored.probability(),
          scored.usefulness(),
          quorum.answers(),
          quorum.agree());
    }
    tasks.forEach(
        (id, scored) ->
            lifecycle.record(
                id,
                State.CREATED,
                1,
                scored.advice() == Advice.ASK ? "the matcher is unsure" : "within the budget"));
  }

  private int subjectOf(int record) {
    return subjectOfRecord.computeIfAbsent(
        record,
        unused -> {
          int number = transaction.nextNumber("stairjoin_subjects", "subject");
          Subject.save(transaction, number, run, record);
          return number;
        });
  }

  /**
   * A digest of both records, so that answers meant for other data fit no task. The letter keeps a
   * spreadsheet from taking it for a number.
   */
  private String newId(Pair pair, Set<String> used) {
    List<String> parts = new ArrayList<>();
    for (int record : List.of(pair.left(), pair.right())) {
      parts.addAll(
          List.of(
              run.sourceName(record), run.records().id(record), run.records().fingerprint(record)));
    }
    String id = Json.write(parts);
    do {
      id = "t" + Hashing.sha256().hashString(id, UTF_8).toString().substring(0, ID_DIGITS);
    } while (!used.add(id));
    return id;
  }

  private static Map<Pair, Task> byPair(List<Task> tasks) {
    Map<Pair, Task> byPair = new HashMap<>();
    for (Task task : tasks) {
      if (task.pair() != null) {
        byPair.put(task.pair(), task);
      }
    }
    return byPair;
  }
}
