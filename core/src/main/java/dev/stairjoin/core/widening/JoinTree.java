package dev.stairjoin.core.widening;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.OpenBranch;
import java.util.ArrayList;
import java.util.List;

/**
 * A spanning tree of a branch's join graph, chosen anew for each round from the sizes of the
 * prefixes. The root is scanned, and every other input is indexed by its key to its parent.
 *
 * @param links one for each input, parents before children
 * @param cycles the equalities that the tree leaves out
 */
record JoinTree(List<Link> links, List<Equality> cycles) {
  /**
   * An input's place in the tree.
   *
   * @param parent the parent's input, or -1 for the root
   * @param keys equalities with the parent on the left; none if only other predicates relate them
   */
  record Link(int input, int parent, int depth, List<Equality> keys) {}

  /**
   * Scanning is cheaper than indexing, so the root is one of the largest inputs. Among those, the
   * input of the second sort key lets ties be pruned early, and a shallow tree has tighter bounds.
   */
  static JoinTree choose(OpenBranch branch, Candidates[] candidates) {
    int largest = 0;
    for (int i = 0; i < branch.inputCount(); i++) {
      largest = Math.max(largest, candidates[i].count());
    }
    List<Expression> sortKeys = branch.branch().sortKeys();
    if (sortKeys.size() > 1 && sortKeys.get(1).column() >= 0) {
      int input = sortKeys.get(1).input();
      if (candidates[input].count() >= largest / 16) {
        return rootedAt(input, branch);
      }
    }
    JoinTree best = null;
    for (int i = 0; i < branch.inputCount(); i++) {
      if (candidates[i].count() >= largest / 2) {
        JoinTree tree = rootedAt(i, branch);
        best = best == null || tree.depth() < best.depth() ? tree : best;
      }
    }
    return requireNonNull(best);
  }

  int depth() {
    return links.stream().mapToInt(Link::depth).max().orElseThrow();
  }

  /**
   * Takes the link with the most equalities first. For an acyclic query that yields a join tree, as
   * any maximum spanning tree does.
   */
  private static JoinTree rootedAt(int root, OpenBranch branch) {
    List<Equality> unused = new ArrayList<>(branch.branch().equalities());
    List<Link> links = new ArrayList<>(List.of(new Link(root, -1, 0, List.of())));
    int placed = 1 << root;
    while (links.size() < branch.inputCount()) {
      Link best = null;
      for (Link parent : links) {
        for (int input = 0; input < branch.inputCount(); input++) {
          if ((placed >> input & 1) == 0) {
            Link link = link(parent, input, unused);
            best = best == null || link.keys.size() > best.keys.size() ? link : best;
          }
        }
      }
      Link chosen = requireNonNull(best);
      links.add(chosen);
      placed |= 1 << chosen.input;
      unused.removeIf(equality -> equality.inputs() == (1 << chosen.input | 1 << chosen.parent));
    }
    return new JoinTree(links, unused);
  }

  private static Link link(Link parent, int input, List<Equality> equalities) {
    List<Equality> keys = new ArrayList<>();
    for (Equality equality : equalities) {
      if (equality.inputs() == (1 << input | 1 << parent.input)) {
        keys.add(equality.towards(input));
      }
    }
    return new Link(input, parent.input, parent.depth + 1, keys);
  }
}
