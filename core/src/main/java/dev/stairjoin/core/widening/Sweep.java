package dev.stairjoin.core.widening;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.constraint.Merits;

/**
 * Finds where in a group a walk can first meet a constraint, given the rows it has chosen.
 *
 * <p>For each place it knows the row of most merit so far in the group, which dominates all before
 * it. Whether that row can pass rises along the group, so a binary search skips the unaffordable
 * head of the group, as the score bound cuts off its tail.
 */
final class Sweep {
  private final Merits constraint;
  private final int input;
  private final int unchosen;
  private final int[] bestSoFar;

  /** The walk has yet to choose rows for the bit set of {@code unchosen} inputs. */
  Sweep(Merits constraint, Node node, int unchosen) {
    this.constraint = constraint;
    this.input = node.input;
    this.unchosen = unchosen & constraint.inputs();
    bestSoFar = new int[node.size()];
    for (int group = 0; group < node.size(); group++) {
      for (int place = node.start(group); place < node.end(group); place++) {
        int row = node.rows[place];
        boolean leads =
            place == node.start(group)
                || constraint.of(input, row) > constraint.of(input, bestSoFar[place - 1]);
        bestSoFar[place] = leads ? row : bestSoFar[place - 1];
      }
    }
  }

  /** Returns the first place in {@code from..to} worth trying. It overwrites the scratch tuple. */
  int first(int from, int to, int[] chosen, int[] scratch) {
    for (int i = 0; i < scratch.length; i++) {
      scratch[i] = (unchosen >> i & 1) == 1 ? constraint.best(i) : chosen[i];
    }
    if (from == to || !passes(to - 1, scratch)) {
      return to;
    }
    return passes(from, scratch)
        ? from
        : Bisection.first(from + 1, to - 1, at -> passes(at, scratch));
  }

  private boolean passes(int place, int[] tuple) {
    tuple[input] = bestSoFar[place];
    return constraint.passes(tuple);
  }
}
