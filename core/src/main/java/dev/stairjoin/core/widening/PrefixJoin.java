package dev.stairjoin.core.widening;

import dev.stairjoin.core.constraint.Merits;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.OpenBranch.Check;
import dev.stairjoin.core.score.Weights;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The join of the prefixes scanned so far, indexed but not enumerated. Walks share it. */
final class PrefixJoin {
  /** A root smaller than this is quick to walk in any order. */
  private static final int CACHED_ROWS = 1 << 15;

  final OpenBranch branch;

  /** The nodes in the order in which a walk chooses their rows: one for each level. */
  final Node[] nodes;

  /** By level, the bit set of the inputs chosen at or before it. */
  final int[] settled;

  /** By level, the checks whose last input is chosen there. */
  final Evaluator[][] checks;

  /** By level, a sweep for each constraint that reads its input. The root has none. */
  final Sweep[][] sweeps;

  final @Nullable Weights weights;

  /** Whether walks should jump about in the root, rather than go through it in order. */
  boolean scattered;

  PrefixJoin(OpenBranch branch, Candidates[] candidates, List<Merits> constraints) {
    this.branch = branch;
    JoinTree tree = JoinTree.choose(branch, candidates);
    // In a star, the best rows of the leaves do occur together, so their bound is exact already.
    weights = tree.depth() > 1 ? branch.weights() : null;
    nodes = new Node[branch.inputCount()];
    for (int level = nodes.length - 1; level >= 0; level--) {
      branch.execution().poll();
      JoinTree.Link link = tree.links().get(level);
      List<Node> children = new ArrayList<>();
      for (int below = level + 1; below < nodes.length; below++) {
        if (nodes[below].parent == link.input()) {
          children.add(nodes[below]);
        }
      }
      nodes[level] = new Node(branch, link, candidates[link.input()], children, weights);
    }

    List<Check> pending = new ArrayList<>();
    for (Node node : nodes) {
      if (!node.key.isExact()) {
        pending.add(new Check(1 << node.input | 1 << node.parent, node.key.asCondition()));
      }
    }
    for (Equality equality : tree.cycles()) {
      pending.add(new Check(equality.inputs(), branch.key(List.of(equality)).asCondition()));
    }
    if (nodes[0].size() > 0) {
      pending.addAll(branch.checks());
    }
    settled = new int[nodes.length];
    checks = new Evaluator[nodes.length][];
    sweeps = new Sweep[nodes.length][];
    for (int level = 0; level < nodes.length; level++) {
      int inputs = (level == 0 ? 0 : settled[level - 1]) | 1 << nodes[level].input;
      settled[level] = inputs;
      List<Check> due = pending.stream().filter(c -> (c.inputs() & ~inputs) == 0).toList();
      checks[level] = due.stream().map(Check::test).toArray(Evaluator[]::new);
      pending.removeAll(due);
      Node node = nodes[level];
      sweeps[level] =
          constraints.stream()
              .filter(c -> node.parent >= 0 && c.reads(node.input))
              .map(c -> new Sweep(c, node, ~inputs))
              .toArray(Sweep[]::new);
    }
  }

  /** A guess at the number of results, from the fan-out under a few rows of the root. */
  long estimateSize() {
    Node root = nodes[0];
    int samples = Math.min(root.size(), 8 + root.size() / 1024);
    int[] tuple = branch.newTuple();
    double total = 0;
    for (int i = 0; i < samples; i++) {
      root.choose(root.rows[root.size() / samples * i], tuple);
      double fanOut = 1;
      for (int level = 1; level < nodes.length; level++) {
        Node node = nodes[level];
        int group = node.group(tuple);
        fanOut *= node.end(group) - node.start(group);
        node.choose(node.rows[node.start(group)], tuple);
      }
      total += fanOut * root.size() / samples;
    }
    return (long) Math.min(total, 1e18);
  }

  /**
   * Suits the order of the root to how many results are wanted. If that is a good share of them,
   * little can be pruned and what counts is locality. If it is very few, what counts is finding
   * good ones early, and on unkind data they are not under the first rows.
   */
  PrefixJoin arrangedFor(long wanted) {
    Node root = nodes[0];
    if (weights == null && nodes.length > 1 && root.size() >= CACHED_ROWS) {
      long size = estimateSize();
      if (size >= 2L * root.size() && wanted >= size / 16) {
        root.cluster();
      }
      scattered = wanted < root.size() / 64;
    }
    return this;
  }
}
