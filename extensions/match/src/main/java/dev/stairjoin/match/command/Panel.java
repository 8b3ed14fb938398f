package dev.stairjoin.match.command;

import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.match.result.Summary;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Ballot;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Quorum;
import dev.stairjoin.match.tracker.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The reviewers who are given the page. */
record Panel(List<String> names) {
  Panel {
    names = names.stream().map(String::strip).toList();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (name.isEmpty() || !Event.isName(name)) {
        throw new UsageException("--reviewers takes names with commas between, not '" + name + "'");
      }
      if (!seen.add(name)) {
        throw new UsageException("--reviewers names " + name + " twice, and each has one vote");
      }
    }
  }

  /** Refuses a panel too small to decide a task, even together with the votes that others gave. */
  void requireQuorum(Transaction transaction) {
    List<Task> open = Task.open(transaction);
    Map<String, List<Ballot>> ballots = Ballot.byTask(transaction);
    if (open.isEmpty()) {
      require(Quorum.of(transaction), 0);
    }
    for (Task task : open) {
      long others =
          ballots.getOrDefault(task.id(), List.of()).stream()
              .filter(
                  ballot ->
                      ballot.seated()
                          && names.stream().noneMatch(ballot.reviewer()::equalsIgnoreCase))
              .count();
      require(task.quorum(), others);
    }
  }

  private void require(Quorum quorum, long otherVotes) {
    if (names.size() + otherVotes < quorum.agree()) {
      throw new UsageException(
          "A verdict needs %d answers that agree, which %s cannot give. Name more, or add --answers %d"
              .formatted(quorum.agree(), Summary.count(names.size(), "reviewer"), names.size()));
    }
  }
}
