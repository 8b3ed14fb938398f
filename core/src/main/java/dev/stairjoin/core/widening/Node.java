package dev.stairjoin.core.widening;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.LongSort;
import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.JoinKey;
import dev.stairjoin.core.join.KeyIndex;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.score.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One input's prefix, prepared for a walk. Nodes are built from the leaves up, in linear time.
 *
 * <p>A node keeps the rows that have partners in all its children (a semi-join reduction, so that a
 * walk meets no dead end), grouped by their key to the parent. For each group it knows the best row
 * that each input of its subtree can contribute. In a deep tree those bests need not occur in one
 * result, so where the score has {@link Weights} it also knows the weight of each row's best
 * completion, and orders groups by that: the dynamic program of any-k enumeration.
 */
final class Node {
  final int input;
  final int parent;
  final Node[] children;
  final JoinKey key;

  /** The live rows, group after group. */
  final int[] rows;

  /** Whether each group is in rank order, rather than by weight, shuffled or clustered. */
  boolean ranked;

  /** By place, the weight of the row with its best completion. Empty without weights. */
  final double[] weights;

  private final KeyIndex groups;
  private final int size;

  /** The live rows, as they were given to the index. */
  private final int[] entries;

  /** The inputs of the subtree, this one first. */
  private final int[] subtree;

  /** For each of those, its best row by group. Empty for a leaf, whose first row is its best. */
  private final int[][] bests;

  /** By row of the parent, its group here. Set when the parent is built, if there is room. */
  private int @Nullable [] groupOfParent;

  Node(
      OpenBranch branch,
      JoinTree.Link link,
      Candidates candidates,
      List<Node> below,
      @Nullable Weights weighting) {
    input = link.input();
    parent = link.parent();
    children = below.toArray(Node[]::new);
    key = branch.key(link.keys());
    subtree = subtree();
    int[] live = children.length == 0 ? candidates.rows() : link(candidates, branch);
    size = children.length == 0 ? candidates.count() : live.length;

    // Ties that arrive in the reverse order of the second sort key would each displace the last.
    boolean shuffled = parent < 0 && children.length > 0 && branch.branch().sortKeys().size() > 1;
    if (shuffled) {
      shuffle(live);
    }
    boolean byWeight = weighting != null && children.length > 0;
    double[] liveWeights = weighting == null ? new double[0] : weigh(branch, weighting, live);
    if (byWeight) {
      sortByWeight(live, liveWeights);
    }
    ranked = !shuffled && !byWeight;

    entries = live;
    int indexed = parent < 0 ? 0 : size;
    groups = key.index(live, indexed, ranked);
    rows = groups.isUnique() ? live : new int[size];
    weights = groups.isUnique() ? liveWeights : new double[liveWeights.length];
    if (!groups.isUnique()) {
      Parallel.ranges(0, size, (from, to) -> arrange(live, liveWeights, from, to));
    }
    bests = new int[parent < 0 || children.length == 0 ? 0 : subtree.length][size];
    if (bests.length > 0) {
      Parallel.ranges(0, size, (from, to) -> findBests(from, to, branch.newTuple()));
    }
  }

  /** How many rows are live. */
  int size() {
    return size;
  }

  /** Whether no two rows have the same key to the parent. */
  boolean isUnique() {
    return groups.isUnique();
  }

  /** The group that joins the parent's row in a tuple. */
  int group(int[] tuple) {
    return groupOf(tuple[parent]);
  }

  private int groupOf(int parentRow) {
    return groupOfParent == null
        ? groups.find(key.code(true, parentRow))
        : groupOfParent[parentRow];
  }

  int start(int group) {
    return groups.start(group);
  }

  int end(int group) {
    return groups.end(group);
  }

  /** Puts together the rows of the root that have the same partners, so that those stay cached. */
  void cluster() {
    long[] keys = new long[size];
    Arrays.setAll(keys, i -> -children[0].groupOf(rows[i]));
    LongSort.descending(keys, rows, 0, size);
    ranked = false;
  }

  /** Turns rows of the parent into the first places of their groups, and gives the ends too. */
  void locate(int[] parentRows, int[] ends) {
    for (int i = 0; i < parentRows.length; i++) {
      int group = groupOf(parentRows[i]);
      parentRows[i] = start(group);
      ends[i] = end(group);
    }
  }

  /** Puts a row in a tuple, and under it the best rows that it can be completed with. */
  void choose(int row, int[] tuple) {
    tuple[input] = row;
    for (Node child : children) {
      child.fillBest(row, tuple, 0);
    }
  }

  /** Puts the best completion under this input's row in each tuple. */
  void completeWithBests(Batch batch) {
    int[] cells = batch.cells();
    int width = batch.width();
    for (Node child : children) {
      for (int base = 0; base < batch.size() * width; base += width) {
        child.fillBest(cells[base + input], cells, base);
      }
    }
  }

  private void fillBest(int parentRow, int[] cells, int base) {
    int group = groupOf(parentRow);
    if (bests.length == 0) {
      // A group is named by its first entry, which in a leaf is its best.
      cells[base + input] = entries[group];
    }
    for (int i = 0; i < bests.length; i++) {
      cells[base + subtree[i]] = bests[i][group];
    }
  }

  private int[] subtree() {
    int[] inputs = {input};
    for (Node child : children) {
      inputs = Ints.concat(inputs, child.subtree);
    }
    return inputs;
  }

  /** Links the candidates to their groups in each child, and returns those that have all. */
  private int[] link(Candidates candidates, OpenBranch branch) {
    int[] live = Arrays.copyOf(candidates.rows(), candidates.count());
    int count = live.length;
    for (Node child : children) {
      // A few rows from deep in a large input cannot afford an array by row.
      int span = count == 0 ? 0 : live[count - 1] + 1;
      boolean byRow = span <= Math.max(2L * count, branch.execution().indexRows());
      int[] links = new int[byRow ? span : count];
      branch.execution().profile().add(Profile.Counter.PROBES, count);
      Parallel.ranges(0, count, (from, to) -> child.find(live, from, to, links, byRow));
      child.groupOfParent = byRow ? links : null;
      int kept = 0;
      for (int i = 0; i < count; i++) {
        live[kept] = live[i];
        kept += ~links[byRow ? live[i] : i] >>> 31;
      }
      count = kept;
    }
    return count == live.length ? live : Arrays.copyOf(live, count);
  }

  /** Works in small batches, whose lookups are independent, so that their cache misses overlap. */
  private void find(int[] parentRows, int from, int to, int[] links, boolean byRow) {
    int[] batch = new int[Math.min(to - from, 1024)];
    long[] codes = new long[batch.length];
    for (int start = from; start < to; start += batch.length) {
      int count = Math.min(batch.length, to - start);
      System.arraycopy(parentRows, start, batch, 0, count);
      key.codes(true, batch, 0, count, codes);
      for (int i = 0; i < count; i++) {
        links[byRow ? batch[i] : start + i] = groups.find(codes[i]);
      }
    }
  }

  /** A fixed permutation, so that the choice among ties repeats. */
  private static void shuffle(int[] rows) {
    SplittableRandom random = new SplittableRandom(0);
    for (int i = rows.length - 1; i > 0; i--) {
      int j = random.nextInt(i + 1);
      int row = rows[i];
      rows[i] = rows[j];
      rows[j] = row;
    }
  }

  private double[] weigh(OpenBranch branch, Weights weighting, int[] live) {
    Expression term = branch.branch().inputs().get(input).term();
    Evaluator values = term == null ? null : branch.bind(term);
    double[] result = new double[size];
    Parallel.ranges(
        0,
        size,
        (from, to) -> {
          int[] tuple = branch.newTuple();
          for (int i = from; i < to; i++) {
            tuple[input] = live[i];
            long value = values == null ? Evaluator.NULL : values.key(tuple);
            result[i] =
                value == Evaluator.NULL
                    ? weighting.worst(input)
                    : weighting.weight(input, SortKeys.toDouble(value));
            for (Node child : children) {
              result[i] += child.weights[child.start(child.group(tuple))];
            }
          }
        });
    return result;
  }

  private static void sortByWeight(int[] live, double[] weights) {
    long[] keys = new long[live.length];
    Arrays.setAll(keys, i -> SortKeys.of(weights[i]));
    LongSort.descending(keys, live, 0, live.length);
    Arrays.setAll(weights, i -> SortKeys.toDouble(keys[i]));
  }

  private void arrange(int[] live, double[] liveWeights, int from, int to) {
    for (int place = from; place < to; place++) {
      rows[place] = live[groups.entry(place)];
      if (weights.length > 0) {
        weights[place] = liveWeights[groups.entry(place)];
      }
    }
  }

  private void findBests(int fromGroup, int toGroup, int[] tuple) {
    for (int group = fromGroup; group < toGroup; group++) {
      for (int place = start(group); place < end(group); place++) {
        choose(rows[place], tuple);
        for (int i = 0; i < subtree.length; i++) {
          int row = tuple[subtree[i]];
          bests[i][group] = place == start(group) ? row : Math.min(row, bests[i][group]);
        }
      }
    }
  }
}
