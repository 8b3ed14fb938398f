package dev.stairjoin.rules.shape;

import com.google.common.collect.Sets;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelNode;

/** Lets a rule look beneath its operand, under Hep and Volcano alike. */
public final class Memo {
  private Memo() {}

  /**
   * Returns the operator behind a planner's placeholder. Of a Volcano set that is the first one,
   * which is logical and does not change as costs do. Merging sets can make it its own descendant,
   * and then the placeholder itself is returned, as a leaf.
   */
  public static RelNode operator(RelNode node) {
    RelNode rel = first(node);
    return node instanceof RelSubset && isBeneath(rel, rel, Sets.newIdentityHashSet()) ? node : rel;
  }

  private static RelNode first(RelNode node) {
    return node instanceof RelSubset set
        ? Objects.requireNonNull(set.getOriginal())
        : node.stripped();
  }

  private static boolean isBeneath(RelNode sought, RelNode rel, Set<RelNode> seen) {
    return rel.getInputs().stream()
        .map(Memo::first)
        .anyMatch(in -> in.equals(sought) || (seen.add(in) && isBeneath(sought, in, seen)));
  }
}
