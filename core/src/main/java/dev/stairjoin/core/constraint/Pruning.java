package dev.stairjoin.core.constraint;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.input.Conditions;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.Profile.Counter;
import dev.stairjoin.core.result.Cut;
import java.util.Arrays;
import java.util.List;

/**
 * The deterministic strategy's work before a round: drops the candidates that cannot be part of a
 * wanted result of that round. It is redone for each round, because wider prefixes offer a row new
 * partners.
 */
public final class Pruning {
  /** How many rows share one search for the depth of their partners. */
  private static final int STRIDE = 256;

  private final OpenBranch branch;
  private final List<Merits> constraints;
  private final Subsumption subsumption;

  /** Prepares to prune a search for the best {@code limit} results. */
  public Pruning(OpenBranch branch, long limit) {
    this.branch = branch;
    constraints = Budget.prove(branch).stream().map(budget -> new Merits(budget, branch)).toList();
    subsumption = new Subsumption(branch, constraints, limit);
  }

  public List<Merits> constraints() {
    return constraints;
  }

  /**
   * Returns the rows of each input that are left, in rank order.
   *
   * @param thorough whether to look for subsumed rows even where few are likely
   */
  public int[][] survivors(Cut cut, boolean thorough) {
    constraints.forEach(Merits::update);
    int[][] survivors = new int[branch.inputCount()][];
    for (int input = 0; input < survivors.length; input++) {
      int[] rows = feasible(input, cut);
      survivors[input] = subsumption.apply(input, rows, thorough);
    }
    return survivors;
  }

  /**
   * Direct pruning: drops the rows that fail even with the partners of most merit. Only partners
   * that score well enough count, so a low-ranking row must be very cheap to stay. That is what
   * undoes prices that rise with scores.
   */
  private int[] feasible(int input, Cut cut) {
    Prefix prefix = branch.prefix(input);
    int[] rows = Arrays.copyOf(prefix.candidates(), prefix.count());
    if (constraints.stream().noneMatch(constraint -> constraint.reads(input))) {
      return rows;
    }
    Parallel.ranges(
        0,
        rows.length,
        (from, to) -> {
          for (int start = from; start < to; start += STRIDE) {
            strike(input, rows, start, Math.min(to, start + STRIDE), cut);
          }
        });
    int kept = 0;
    for (int row : rows) {
      rows[kept] = row;
      kept += ~row >>> 31;
    }
    branch.execution().profile().add(Counter.PRUNED_DIRECTLY, (long) rows.length - kept);
    return Arrays.copyOf(rows, kept);
  }

  /** Replaces the infeasible among some rows by -1. */
  private void strike(int input, int[] rows, int from, int to, Cut cut) {
    int[] deepest = new int[branch.inputCount()];
    for (int other = 0; other < deepest.length; other++) {
      deepest[other] = other == input ? 0 : deepestPartner(input, rows[from], other, cut);
    }
    int[] tuple = branch.newTuple();
    for (Merits constraint : constraints) {
      if (!constraint.reads(input)) {
        continue;
      }
      for (int other = 0; other < deepest.length; other++) {
        tuple[other] = constraint.reads(other) ? constraint.bestUpTo(other, deepest[other]) : 0;
      }
      Conditions.strike(constraint.test(), tuple, input, rows, from, to);
    }
  }

  /** The place of the last candidate of {@code other} that may score well enough with a row. */
  private int deepestPartner(int input, int row, int other, Cut cut) {
    int[] tuple = branch.tops();
    tuple[input] = row;
    Prefix partners = branch.prefix(other);
    int closed =
        Bisection.first(
            1,
            partners.count(),
            place -> {
              tuple[other] = partners.candidate(place);
              return !cut.isOpen(branch, tuple);
            });
    return closed - 1;
  }
}
