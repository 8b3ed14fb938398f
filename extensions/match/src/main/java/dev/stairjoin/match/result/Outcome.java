package dev.stairjoin.match.result;

import dev.stairjoin.match.cluster.Clusters;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.result.Decision.Status;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.tracker.Answer;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.match.tracker.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The decisions and the entities. They are derived whenever they are wanted and never stored, so
 * they follow each answer as soon as it is committed.
 */
public final class Outcome {
  static final String MATCHER = "matcher";
  static final String REVIEWERS = "reviewers";
  static final String CHAIN = "chain";

  private final Run run;
  private final List<Decision> decisions = new ArrayList<>();
  private final int[] entityOf;
  private int entities;

  public Outcome(Run run, List<ScoredPair> scores, Ledger ledger) {
    this.run = run;
    Set<Pair> asked = new HashSet<>();
    Map<Pair, Boolean> verdicts = new HashMap<>();
    for (Task task : ledger.tasks()) {
      Pair pair = task.pair();
      if (pair != null) {
        asked.add(pair);
        decisions.add(byReviewers(pair, task, ledger.confidence(task)));
        if (task.verdict() == Verdict.SAME) {
          verdicts.put(pair, true);
        } else if (task.verdict() == Verdict.DIFFERENT || isDisputed(task, ledger)) {
          verdicts.put(pair, false);
        }
      }
    }
    scores.stream()
        .filter(s -> !asked.contains(s.pair()))
        .forEach(s -> decisions.add(byMatcher(s)));
    decisions.sort(Comparator.comparing(Decision::pair));

    Map<Pair, Double> merges = new HashMap<>();
    merged().forEach(decision -> merges.put(decision.pair(), decision.confidence()));
    Clusters clusters = Clusters.of(run.records(), run.uniqueSources(), merges, verdicts);
    decisions.replaceAll(decision -> reconcile(decision, clusters));
    entityOf = new int[run.records().size()];
    for (int record = 0; record < entityOf.length; record++) {
      int first = clusters.clusterOf(record);
      entityOf[record] = first == record ? ++entities : entityOf[first];
    }
  }

  /** A pair on which reviewers could not agree is not merged by way of a third record either. */
  private static boolean isDisputed(Task task, Ledger ledger) {
    return task.verdict() == Verdict.UNRESOLVED
        && ledger.counted(task).stream().anyMatch(ballot -> ballot.answer() == Answer.DIFFERENT);
  }

  private static Decision byReviewers(Pair pair, Task task, double confidence) {
    Decision open =
        new Decision(pair, Status.PENDING, confidence, task.probability(), null, task.id());
    Verdict verdict = task.verdict();
    if (verdict == null) {
      return open;
    }
    return switch (verdict) {
      case SAME -> open.as(Status.MERGED, REVIEWERS);
      case DIFFERENT -> open.as(Status.DIFFERENT, REVIEWERS);
      case UNRESOLVED -> open.as(Status.UNRESOLVED, null);
    };
  }

  private static Decision byMatcher(ScoredPair scored) {
    Status status =
        switch (scored.advice()) {
          case MERGE -> Status.MERGED;
          case ASK -> Status.UNSURE;
          case REJECT -> Status.APART;
        };
    double probability = scored.probability();
    String basis = status == Status.UNSURE ? null : MATCHER;
    return new Decision(scored.pair(), status, probability, probability, basis, null);
  }

  private static Decision reconcile(Decision decision, Clusters clusters) {
    Pair pair = decision.pair();
    boolean together = clusters.clusterOf(pair.left()) == clusters.clusterOf(pair.right());
    if (decision.status() == Status.MERGED) {
      return together ? decision : decision.as(Status.OVERRULED, decision.basis());
    }
    return together && decision.task() == null ? decision.as(Status.MERGED, CHAIN) : decision;
  }

  Run run() {
    return run;
  }

  /** Returns every pair that has a score or a task, in the order of its records. */
  public List<Decision> decisions() {
    return Collections.unmodifiableList(decisions);
  }

  Stream<Decision> merged() {
    return decisions.stream().filter(decision -> decision.status() == Status.MERGED);
  }

  public int entities() {
    return entities;
  }

  /** Entities are numbered from 1, in the order of their first records. */
  int entityOf(int record) {
    return entityOf[record];
  }

  /** Returns the records of each entity, in order. */
  List<List<Integer>> members() {
    List<List<Integer>> members = new ArrayList<>(entities);
    for (int record = 0; record < entityOf.length; record++) {
      if (entityOf[record] > members.size()) {
        members.add(new ArrayList<>(2));
      }
      members.get(entityOf[record] - 1).add(record);
    }
    return members;
  }
}
