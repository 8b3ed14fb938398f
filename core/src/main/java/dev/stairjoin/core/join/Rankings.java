package dev.stairjoin.core.join;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import dev.stairjoin.core.score.Monotonicity;
import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Monotonicity.Finding;
import dev.stairjoin.core.score.Monotonicity.Proof;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Score;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides, from the data as it is now, the order in which each input of a branch is read.
 *
 * @param inputs the branch's inputs, perhaps with their filters already applied
 * @param ranges the range of each input's term; complete only if the finding is a proof
 */
record Rankings(List<Input> inputs, List<Range> ranges, Finding finding) {
  /**
   * Tries whole tables first, because their statistics and sorted copies are kept. The rows that a
   * filter drops may be the very ones that spoil the proof, so it then tries without them.
   */
  static Rankings of(Branch branch) {
    Score shape = branch.shape();
    if (shape == null) {
      return new Rankings(branch.inputs(), List.of(), new Doubt("has no known bound"));
    }
    Rankings whole = analyze(shape, branch.inputs(), branch.constants());
    if (whole.finding instanceof Proof) {
      return whole;
    }
    return analyze(
        shape, branch.inputs().stream().map(Input::filtered).toList(), branch.constants());
  }

  private static Rankings analyze(Score shape, List<Input> inputs, List<Range> constants) {
    List<Range> ranges = new ArrayList<>();
    for (Input input : inputs) {
      Expression term = input.term();
      try {
        ranges.add(term == null ? Range.of(0) : range(input.table().values(term).stats()));
      } catch (StairjoinException e) {
        if (input.filter() == null) {
          throw e; // An invalid confidence is an error whether or not its row joins.
        }
        return new Rankings(inputs, ranges, new Doubt("fails on a row that may be filtered out"));
      } catch (RuntimeException e) {
        // The query fails only if that row turns out to be part of a result.
        return new Rankings(inputs, ranges, new Doubt("fails on a row: " + e.getMessage()));
      }
    }
    return new Rankings(inputs, ranges, Monotonicity.analyze(shape, ranges, constants));
  }

  private static Range range(ColumnStats stats) {
    if (stats.hasNaN()) {
      return new Range(Double.NaN, Double.NaN, stats.hasNull());
    }
    return stats.min() > stats.max()
        ? new Range(1, 1, stats.hasNull())
        : new Range(stats.min(), stats.max(), stats.hasNull());
  }

  /** Returns an input with the rows first that make the score come first. */
  RankedInput read(int index, SortKey order) {
    Input input = inputs.get(index);
    Expression term = input.term();
    if (term == null || !(finding instanceof Proof proof)) {
      return RankedInput.asStored(input.table().table());
    }
    Column values = input.table().values(term);
    boolean descending = proof.risesWith(index) == order.descending();
    return input.table().sortedBy(values, descending, order.nullsFirst(), input.hotColumns());
  }
}
