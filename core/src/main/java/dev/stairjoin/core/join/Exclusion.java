package dev.stairjoin.core.join;

import dev.stairjoin.core.input.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The demand that a result has no partner in some input: how an outer join's unmatched rows are
 * described. The excluded input takes the place in a tuple that follows the branch's own inputs.
 *
 * @param keys equalities whose right sides read the excluded input
 * @param condition what else a partner satisfies
 */
public record Exclusion(Input input, List<Equality> keys, @Nullable Expression condition) {}
