package dev.stairjoin.rules.physical;

import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.logical.FlatJoin;
import dev.stairjoin.rules.logical.Goal;
import dev.stairjoin.rules.table.ColumnScan;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** How a ranked join will run: the cheapest algorithm or the forced one, and its block sizes. */
public record Method(
    Algorithm algorithm, int blockRows, int scanRows, Strategy strategy, long memoryLimit) {
  /** The most that a block takes for each row: its code, and a sparse table addressed by it. */
  private static final int BLOCK_BYTES = 96;

  /** Hash partitioning reads each row twice more. */
  private static final int PARTITIONED_READS = 3;

  /** A tile is visited whole, so where memory does not call for more, these read less. */
  private static final int HASHED_TILE = 1 << 13;

  private static final int UNHASHED_TILE = 1 << 8;

  static Method choose(ConfidenceJoin join, Settings settings) {
    FlatJoin branch = join.branches().get(0);
    Strategy strategy = strategy(join.goal(), settings);
    if (branch.inputs().size() != 2) {
      return new Method(Algorithm.WIDENING, 1, 1, strategy, settings.memoryLimit());
    }
    double r = rows(join.getInput(branch.inputs().get(0)));
    double s = rows(join.getInput(branch.inputs().get(1)));
    boolean hashed = branch.conjuncts().stream().anyMatch(c -> JoinKeys.isKey(c, join.fields()));
    boolean fits = (r + s) * Execution.INDEX_BYTES <= settings.memoryLimit();
    boolean threshold = join.goal().kind() == Goal.Kind.THRESHOLD;

    long room = Math.min(1 << 26, settings.memoryLimit() / BLOCK_BYTES);
    if (!threshold && (fits || !hashed)) {
      room = Math.min(room, hashed ? HASHED_TILE : UNHASHED_TILE);
    }
    int m = settings.blockRows() > 0 ? settings.blockRows() : (int) room;
    int l = settings.scanRows() > 0 ? settings.scanRows() : m;

    List<Algorithm> able =
        threshold
            ? List.of(Algorithm.WIDENING, Algorithm.THRESHOLD2, Algorithm.THRESHOLD1)
            : List.of(Algorithm.WIDENING, Algorithm.BLOCKS);
    Algorithm algorithm = settings.algorithm();
    if (algorithm == null) {
      boolean pruned = strategy != Strategy.FILTER && !join.constraints(branch).isEmpty();
      Costs costs = new Costs(r, s, hashed, pruned && fits, threshold && !fits, m, l);
      algorithm = able.stream().min(Comparator.comparingDouble(costs::of)).orElseThrow();
    } else if (!able.contains(algorithm)) {
      algorithm = able.get(1); // A block algorithm was asked for, but one meant for another goal.
    }
    return new Method(
        algorithm,
        m,
        l,
        algorithm == Algorithm.WIDENING ? strategy : Strategy.FILTER,
        settings.memoryLimit());
  }

  /**
   * Without a k there is nothing to size prefixes for, and pruning costs little beside the output.
   */
  private static Strategy strategy(Goal goal, Settings settings) {
    if (settings.constraints() != null) {
      return settings.constraints();
    }
    return goal.kind() == Goal.Kind.TOP_K ? Strategy.ADAPTIVE : Strategy.DETERMINISTIC;
  }

  private static double rows(RelNode input) {
    return Math.max(
        1,
        input.stripped() instanceof ColumnScan scan
            ? scan.source().plannedRows()
            : input.getCluster().getMetadataQuery().getRowCount(input));
  }

  /**
   * Rows read plus expressions evaluated, if the stair covers all of r by s, the worst case.
   *
   * @param partitioned whether widening is charged for splitting its round. A search is not,
   *     because it seldom gets that deep, where a block is loaded whole before any cut is known
   */
  private record Costs(
      double r, double s, boolean hashed, boolean pruned, boolean partitioned, int m, int l) {
    double of(Algorithm algorithm) {
      double pairs = hashed ? 0 : r * s;
      return switch (algorithm) {
        // A walk bounds each pair before it tests it, where a block knows that all its pairs are
        // live. But only a walk skips the pairs that a constraint rules out.
        case WIDENING ->
            (r + s) * (partitioned ? PARTITIONED_READS : 1) + (pruned ? pairs / 2 : 2 * pairs);
        case THRESHOLD1 -> peeled(r, s) + pairs;
        case THRESHOLD2 -> Math.min(peeled(r, s), peeled(s, r)) + pairs;
        case BLOCKS -> r * Math.ceil(s / l) + s * Math.ceil(r / m) + pairs;
      };
    }

    private double peeled(double loaded, double scanned) {
      return loaded + Math.ceil(loaded / m) * scanned;
    }
  }
}
