package dev.stairjoin.core.constraint;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import java.util.Arrays;

/** The merit under one {@link Budget} of each candidate row, kept up as the prefixes widen. */
public final class Merits {
  private final Budget budget;
  private final OpenBranch branch;

  /** By input and row. A NULL term has the least merit, since it fails every comparison. */
  private final long[][] merits;

  /** By input and place among its candidates: the row of most merit up to that place. */
  private final int[][] bestUpTo;

  /** The row of most merit in each input, and of least merit among those that are not NULL. */
  private final int[] best;

  private final int[] worst;
  private Evaluator test;

  Merits(Budget budget, OpenBranch branch) {
    this.budget = budget;
    this.branch = branch;
    merits = new long[branch.inputCount()][0];
    bestUpTo = new int[branch.inputCount()][0];
    best = branch.newTuple();
    worst = branch.newTuple();
    test = branch.bind(budget.test());
  }

  /** Takes in the rows scanned since the last call. Every input must have a candidate. */
  void update() {
    test = branch.bind(budget.test());
    for (int input = 0; input < merits.length; input++) {
      Expression term = budget.term(input);
      if (term != null) {
        update(input, branch.bind(term), branch.prefix(input));
      }
    }
  }

  private void update(int input, Evaluator term, Prefix prefix) {
    int known = bestUpTo[input].length;
    int[] rows = prefix.candidates();
    long[] merit = Arrays.copyOf(merits[input], prefix.scanned());
    long flip = budget.favoursHigh(input) ? 0 : -1;
    Parallel.ranges(
        known,
        prefix.count(),
        (from, to) -> {
          int[] tuple = branch.newTuple();
          for (int i = from; i < to; i++) {
            tuple[input] = rows[i];
            long key = term.key(tuple);
            merit[rows[i]] = key == Evaluator.NULL ? key : key ^ flip;
          }
        });
    int[] upTo = Arrays.copyOf(bestUpTo[input], prefix.count());
    int most = known == 0 ? rows[0] : best[input];
    int least = known == 0 ? rows[0] : worst[input];
    for (int i = known; i < upTo.length; i++) {
      long value = merit[rows[i]];
      if (value > merit[most]) {
        most = rows[i];
      }
      // Taking one from the merit of NULL wraps it round to the greatest.
      if (value - 1 < merit[least] - 1) {
        least = rows[i];
      }
      upTo[i] = most;
    }
    merits[input] = merit;
    bestUpTo[input] = upTo;
    best[input] = most;
    worst[input] = least;
  }

  Budget budget() {
    return budget;
  }

  /** The bit set of the inputs that the constraint reads. */
  public int inputs() {
    return budget.test().inputs();
  }

  public boolean reads(int input) {
    return (inputs() >> input & 1) == 1;
  }

  public long of(int input, int row) {
    return merits[input][row];
  }

  /** The row of most merit among all of an input's candidates. */
  public int best(int input) {
    return best[input];
  }

  int bestUpTo(int input, int place) {
    return bestUpTo[input][place];
  }

  Evaluator test() {
    return test;
  }

  public boolean passes(int[] tuple) {
    return test.test(tuple);
  }

  /** Returns a new tuple of the rows of least merit. If it passes, all without a NULL do. */
  int[] worst() {
    return worst.clone();
  }
}
