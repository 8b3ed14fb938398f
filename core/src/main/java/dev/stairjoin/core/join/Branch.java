package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One inner join whose results are ranked. Most queries have one branch. UNION ALL, outer joins and
 * the ways in which the aliases of a self-join can share a row each add more, all disjoint.
 *
 * @param conditions the predicates that are neither one input's filter nor an equality
 * @param sortKeys the score, then any further sort keys
 * @param shape the score in terms of the inputs' terms
 * @param constants the values of the shape's constants
 * @param threshold what one of the conditions demands of the score
 */
public record Branch(
    List<Input> inputs,
    List<Equality> equalities,
    List<Expression> conditions,
    List<Constraint> constraints,
    List<Exclusion> exclusions,
    List<Expression> sortKeys,
    Score shape,
    List<Range> constants,
    @Nullable Threshold threshold,
    List<Expression> outputs) {

  /**
   * No result's score, as a double, is worse than {@code value}, nor equal to it if {@code strict}.
   */
  public record Threshold(double value, boolean strict) {}
}
