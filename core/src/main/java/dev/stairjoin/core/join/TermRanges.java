package dev.stairjoin.core.join;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.score.Monotonicity;
import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Monotonicity.Finding;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Score;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The range of each input's term in the data as it is now, and what follows for an expression.
 *
 * @param ranges by input; complete only if the finding is a proof
 */
public record TermRanges(List<Range> ranges, Finding finding) {
  public static TermRanges of(
      Score shape, List<Expression> terms, List<Range> constants, List<Input> inputs) {
    List<Range> ranges = new ArrayList<>(Collections.nCopies(inputs.size(), Range.of(0)));
    for (Expression term : terms) {
      Input input = inputs.get(term.input());
      try {
        ranges.set(term.input(), range(input.table().range(term)));
      } catch (RuntimeException e) {
        if (e instanceof StairjoinException && input.filter() == null) {
          throw e; // An invalid confidence is an error whether or not its row joins.
        }
        // Otherwise the query fails only if that row turns out to be part of a result.
        return new TermRanges(ranges, new Doubt("fails on a row: " + e.getMessage()));
      }
    }
    return new TermRanges(ranges, Monotonicity.analyze(shape, ranges, constants));
  }

  /** The range that the analysis takes for a term with these statistics. */
  public static Range range(ColumnStats stats) {
    if (stats.hasNaN()) {
      return new Range(Double.NaN, Double.NaN, stats.hasNull());
    }
    return stats.min() > stats.max()
        ? new Range(1, 1, stats.hasNull())
        : new Range(stats.min(), stats.max(), stats.hasNull());
  }
}
