package dev.stairjoin.core.constraint;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.Constraint;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.TermRanges;
import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Monotonicity.Proof;
import dev.stairjoin.core.score.Score;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constraint that is proved monotone on this execution's data, whatever the signs of its terms.
 *
 * <p>That gives each row a <em>merit</em>: putting a row of no less merit in its place never makes
 * a passing tuple fail. So the constraint's own test, on the rows of greatest merit, says whether
 * any tuple can pass, exactly as the score on the top rows bounds all scores.
 */
public final class Budget {
  private final Constraint constraint;
  private final Proof proof;

  private Budget(Constraint constraint, Proof proof) {
    this.constraint = constraint;
    this.proof = proof;
  }

  /** Returns the constraints of a branch that can be used to prune. The rest remain filters. */
  public static List<Budget> prove(OpenBranch branch) {
    List<Budget> budgets = new ArrayList<>();
    for (Constraint constraint : branch.branch().constraints()) {
      TermRanges ranges =
          TermRanges.of(
              constraint.shape(), constraint.terms(), constraint.constants(), branch.inputs());
      if (ranges.finding() instanceof Doubt doubt) {
        branch.execution().profile().note("a constraint only filters: it " + doubt.reason());
      } else if (!hasExactTerms(constraint.shape(), ranges)) {
        branch
            .execution()
            .profile()
            .note("a constraint only filters: it has terms of over 15 digits");
      } else {
        budgets.add(new Budget(constraint, (Proof) ranges.finding()));
      }
    }
    return budgets;
  }

  /** Merits are compared as doubles. */
  private static boolean hasExactTerms(Score score, TermRanges ranges) {
    if (score instanceof Score.Call call) {
      return call.operands().stream().allMatch(operand -> hasExactTerms(operand, ranges));
    }
    return !(score instanceof Score.Term term)
        || term.type().isDistinctAsDouble(ranges.ranges().get(term.input()).magnitude());
  }

  int condition() {
    return constraint.condition();
  }

  Expression test() {
    return constraint.test();
  }

  @Nullable Expression term(int input) {
    return constraint.terms().stream().filter(t -> t.input() == input).findAny().orElse(null);
  }

  /** Whether a higher term has more merit. */
  boolean favoursHigh(int input) {
    return proof.risesWith(input) == constraint.atLeast();
  }

  /**
   * Whether it compares a plain LEAST or GREATEST. Then each row is on one side of the bound or the
   * other, and how far does not matter.
   */
  boolean isAllOrNothing() {
    return constraint.shape() instanceof Score.Call call
        && call.operands().stream().noneMatch(Score.Call.class::isInstance)
        && switch (call.operator()) {
          case LEAST, GREATEST, LEAST_KNOWN, GREATEST_KNOWN -> true;
          default -> false;
        };
  }
}
