package dev.stairjoin.match.cluster;

import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Records grouped into entities. A "different" verdict beats any chain of merges. */
public final class Clusters {
  private final int[] clusterOf;
  private final Set<Pair> overruled = new TreeSet<>();

  private Clusters(int size) {
    clusterOf = IntStream.range(0, size).toArray();
  }

  /**
   * Joins the pairs with a "same" verdict and then the other merges, each the most confident first.
   *
   * @param merges the pairs to merge, with their confidence
   * @param verdicts true for "same". Such a pair is merged even if {@code merges} lacks it
   */
  public static Clusters of(
      Records records,
      boolean uniqueSources,
      Map<Pair, Double> merges,
      Map<Pair, Boolean> verdicts) {
    Clusters clusters = new Clusters(records.size());
    Set<Pair> links =
        new TreeSet<>(
            Comparator.<Pair, Boolean>comparing(pair -> !verdicts.getOrDefault(pair, false))
                .thenComparingDouble(pair -> -merges.getOrDefault(pair, 1.0))
                .thenComparing(Comparator.naturalOrder()));
    links.addAll(merges.keySet());
    verdicts.keySet().stream().filter(verdicts::get).forEach(links::add);
    Map<Integer, List<Integer>> members = new HashMap<>();
    for (Pair link : links) {
      int one = clusters.clusterOf(link.left());
      int other = clusters.clusterOf(link.right());
      if (one != other) {
        List<Integer> all = new ArrayList<>(members.getOrDefault(one, List.of(one)));
        all.addAll(members.getOrDefault(other, List.of(other)));
        boolean clash =
            uniqueSources && all.stream().map(records::source).distinct().count() < all.size();
        for (int a : all) {
          clash |=
              all.stream().anyMatch(b -> a < b && !verdicts.getOrDefault(new Pair(a, b), true));
        }
        if (clash) {
          clusters.overruled.add(link);
        } else {
          all.forEach(record -> clusters.clusterOf[record] = Math.min(one, other));
          members.put(Math.min(one, other), all);
        }
      }
    }
    return clusters;
  }

  /** Returns the lowest record number in a record's cluster. */
  public int clusterOf(int record) {
    return clusterOf[record];
  }

  /** Returns, in order, the merges and "same" verdicts whose records were kept apart. */
  public Set<Pair> overruled() {
    return Collections.unmodifiableSet(overruled);
  }
}
