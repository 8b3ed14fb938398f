package dev.stairjoin.bench.match;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.stairjoin.match.cluster.Clusters;
import dev.stairjoin.match.model.Advice;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Counts of pairs: those merged rightly, those merged wrongly, and the true ones left apart. */
record Accuracy(long right, long wrong, long missed) {
  /** Counts every two records of one cluster as merged. Unsure pairs stay apart. */
  static Accuracy ofClusters(Trial trial, List<ScoredPair> pairs, Map<Pair, Boolean> verdicts) {
    Map<Pair, Double> merges = new HashMap<>();
    for (ScoredPair pair : pairs) {
      if (pair.advice() == Advice.MERGE) {
        merges.put(pair.pair(), pair.probability());
      }
    }
    Clusters clusters = Clusters.of(trial.records(), trial.uniqueSources(), merges, verdicts);
    int size = trial.records().size();
    long right = alike(size, r -> List.of(clusters.clusterOf(r), trial.entities().get(r)));
    return new Accuracy(
        right,
        alike(size, clusters::clusterOf) - right,
        alike(size, trial.entities()::get) - right);
  }

  /** Counts the labelled pairs alone. */
  static Accuracy ofLabels(Map<Pair, Boolean> labels, Predicate<Pair> merged) {
    Multiset<List<Boolean>> outcomes = HashMultiset.create();
    labels.forEach((pair, same) -> outcomes.add(List.of(merged.test(pair), same)));
    return new Accuracy(
        outcomes.count(List.of(true, true)),
        outcomes.count(List.of(true, false)),
        outcomes.count(List.of(false, true)));
  }

  private static long alike(int size, IntFunction<Object> key) {
    Map<Object, Integer> seen = new HashMap<>();
    long pairs = 0;
    for (int record = 0; record < size; record++) {
      pairs += seen.merge(key.apply(record), 1, Integer::sum) - 1;
    }
    return pairs;
  }

  Accuracy plus(Accuracy other) {
    return new Accuracy(right + other.right, wrong + other.wrong, missed + other.missed);
  }

  /** Returns F1, precision and recall as cells of a table, which are empty with no true pair. */
  String cells() {
    return right + missed == 0
        ? " | | "
        : String.format(Locale.ROOT, "%.1f | %.1f | %.1f", f1(), precision(), recall());
  }

  double precision() {
    return percent(right, right + wrong);
  }

  double recall() {
    return percent(right, right + missed);
  }

  double f1() {
    return percent(2 * right, 2 * right + wrong + missed);
  }

  private static double percent(long part, long whole) {
    return whole == 0 ? 100 : 100.0 * part / whole;
  }
}
