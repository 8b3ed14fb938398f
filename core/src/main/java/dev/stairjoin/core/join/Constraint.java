package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Score;
import java.util.List;

/**
 * A bound on an aggregate of several inputs, such as {@code m.cost + r.cost <= 50}. An equality is
 * two of them. It adds nothing to what its condition demands, but tells the executor how to prune.
 *
 * @param condition the place among the branch's conditions of the one that it restates
 * @param test the comparison, which high values pass if {@code atLeast}, and low ones otherwise
 * @param shape the aggregate, in terms of {@code terms}, each of which reads one input
 */
public record Constraint(
    int condition,
    Expression test,
    boolean atLeast,
    Score shape,
    List<Expression> terms,
    List<Range> constants) {}
