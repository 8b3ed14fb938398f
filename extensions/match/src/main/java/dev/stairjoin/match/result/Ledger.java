package dev.stairjoin.match.result;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.match.consensus.Consensus;
import dev.stairjoin.match.consensus.Vote;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Answer;
import dev.stairjoin.match.tracker.Ballot;
import dev.stairjoin.match.tracker.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The tasks and their votes, with what those say about pairs and about reviewers.
 *
 * @param ballots by task
 * @param consensus by task. Votes on records that have since changed still tell on their reviewers
 */
public record Ledger(
    List<Task> tasks, Map<String, List<Ballot>> ballots, Consensus<String> consensus) {
  public static Ledger read(Transaction transaction) {
    List<Task> tasks = Task.all(transaction);
    Map<String, List<Ballot>> ballots = Ballot.byTask(transaction);
    Map<String, Double> priors = new HashMap<>();
    List<Vote<String>> votes = new ArrayList<>();
    for (Task task : tasks) {
      priors.put(task.id(), task.probability());
      for (Ballot ballot : ballots.getOrDefault(task.id(), List.of())) {
        if (ballot.answer() != Answer.UNSURE) {
          votes.add(new Vote<>(task.id(), ballot.reviewer(), ballot.answer() == Answer.SAME));
        }
      }
    }
    return new Ledger(tasks, ballots, Consensus.of(votes, id -> requireNonNull(priors.get(id))));
  }

  List<Ballot> ballots(Task task) {
    return ballots.getOrDefault(task.id(), List.of());
  }

  /** Returns the ballots that count towards a task's quorum. */
  List<Ballot> counted(Task task) {
    return ballots(task).stream().filter(Ballot::seated).limit(task.quorum().answers()).toList();
  }

  double confidence(Task task) {
    return consensus.confidences().getOrDefault(task.id(), task.probability());
  }
}
