package dev.stairjoin.match.cluster;

import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Records grouped into entities. A "different" verdict beats any chain of merges.
 *
 * <p>This is Kruskal's algorithm with constraints: links join clusters from the strongest down, and
 * one that would bring together two records that must stay apart is overruled. A chain therefore
 * breaks at its weakest link.
 */
public final class Clusters {
  /** A forest in which each root is the lowest record of its cluster. */
  private final int[] parent;

  /** By root, the records that a verdict keeps out of the cluster. */
  private final Map<Integer, List<Integer>> excluded = new HashMap<>();

  /** By root, the duplicate-free sources that have a record in the cluster. */
  private final Map<Integer, BitSet> sources = new HashMap<>();

  private final Set<Pair> overruled = new TreeSet<>();

  private Clusters(int size) {
    parent = IntStream.range(0, size).toArray();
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
    Set<Pair> links = new HashSet<>(merges.keySet());
    verdicts.forEach(
        (pair, same) -> {
          if (same) {
            links.add(pair);
          } else {
            clusters.excludedFrom(pair.left()).add(pair.right());
            clusters.excludedFrom(pair.right()).add(pair.left());
          }
        });
    Comparator<Integer> content = records.byContent();
    List<Link> sorted = new ArrayList<>();
    for (Pair pair : links) {
      boolean ordered = content.compare(pair.left(), pair.right()) < 0;
      sorted.add(
          new Link(
              ordered ? pair.left() : pair.right(),
              ordered ? pair.right() : pair.left(),
              verdicts.getOrDefault(pair, false),
              merges.getOrDefault(pair, 1.0)));
      if (uniqueSources) {
        clusters.sourcesOf(pair.left()).set(records.source(pair.left()));
        clusters.sourcesOf(pair.right()).set(records.source(pair.right()));
      }
    }
    sorted.sort(
        Comparator.comparing(Link::reviewed)
            .thenComparingDouble(Link::confidence)
            .reversed()
            .thenComparing(Link::first, content)
            .thenComparing(Link::second, content));
    sorted.forEach(clusters::join);
    for (int record = 0; record < records.size(); record++) {
      clusters.parent[record] = clusters.parent[clusters.parent[record]];
    }
    return clusters;
  }

  /** Returns the lowest record number in a record's cluster. */
  public int clusterOf(int record) {
    return parent[record];
  }

  /** Returns, in order, the merges and "same" verdicts whose records were kept apart. */
  public Set<Pair> overruled() {
    return Collections.unmodifiableSet(overruled);
  }

  private void join(Link link) {
    int low = Math.min(root(link.first), root(link.second));
    int high = Math.max(root(link.first), root(link.second));
    if (low == high) {
      return;
    }
    // Exclusions are mutual, so the shorter list tells.
    boolean lowIsShorter = excludedFrom(low).size() < excludedFrom(high).size();
    List<Integer> shorter = excludedFrom(lowIsShorter ? low : high);
    int other = lowIsShorter ? high : low;
    if (sourcesOf(low).intersects(sourcesOf(high))
        || shorter.stream().anyMatch(record -> root(record) == other)) {
      overruled.add(Pair.of(link.first, link.second));
      return;
    }
    parent[high] = low;
    excludedFrom(other).addAll(shorter);
    excluded.put(low, excludedFrom(other));
    excluded.remove(high);
    sourcesOf(low).or(sourcesOf(high));
    sources.remove(high);
  }

  private int root(int record) {
    int at = record;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  private List<Integer> excludedFrom(int root) {
    return excluded.computeIfAbsent(root, unused -> new ArrayList<>());
  }

  private BitSet sourcesOf(int root) {
    return sources.computeIfAbsent(root, unused -> new BitSet());
  }

  /** A merge, with its records in the order of their content. */
  private record Link(int first, int second, boolean reviewed, double confidence) {}
}
