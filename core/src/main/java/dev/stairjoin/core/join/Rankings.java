package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import dev.stairjoin.core.score.Monotonicity.Proof;
import java.util.List;
import java.util.Objects;

/**
 * Decides, from the data as it is now, the order in which each input of a branch is read.
 *
 * @param inputs the branch's inputs, perhaps with their filters already applied
 */
record Rankings(List<Input> inputs, TermRanges terms) {
  /**
   * Tries whole tables first, because their statistics and sorted copies are kept. The rows that a
   * filter drops may be the very ones that spoil the proof, so it then tries without them.
   */
  static Rankings of(Branch branch) {
    Rankings whole = analyze(branch, branch.inputs());
    if (whole.terms.finding() instanceof Proof) {
      return whole;
    }
    Rankings filtered = analyze(branch, branch.inputs().stream().map(Input::filtered).toList());
    if (filtered.terms.finding() instanceof Proof) {
      return filtered;
    }
    // Every row will be read now, and true ranges may prove what declared ones could not.
    filtered.inputs.forEach(input -> input.table().table());
    return analyze(branch, filtered.inputs);
  }

  private static Rankings analyze(Branch branch, List<Input> inputs) {
    List<Expression> terms = inputs.stream().map(Input::term).filter(Objects::nonNull).toList();
    return new Rankings(inputs, TermRanges.of(branch.shape(), terms, branch.constants(), inputs));
  }

  /** Returns an input with the rows first that make the score come first. */
  RankedInput read(int index, SortKey order) {
    Input input = inputs.get(index);
    Expression term = input.term();
    if (term == null || !(terms.finding() instanceof Proof proof)) {
      return RankedInput.asStored(input.table().table());
    }
    boolean descending = proof.risesWith(index) == order.descending();
    return input.table().sortedBy(term, descending, order.nullsFirst(), input.hotColumns());
  }
}
