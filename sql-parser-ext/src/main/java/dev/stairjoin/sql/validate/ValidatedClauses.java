package dev.stairjoin.sql.validate;

import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a query's clauses for the converter to do, once the validator has rewritten it.
 *
 * @param scored whether the query has CONFIDENCE BY, whose expression now stands wherever CONF()
 *     did
 * @param mergedFilter the threshold, if it must wait until DISTINCT or GROUP BY has merged the rows
 * @param topK the k of TOP-K; if present, the first key of ORDER BY is the score, added by the
 *     validator
 * @param breaksTies whether the other keys also break ties at the cut
 */
public record ValidatedClauses(
    boolean scored, @Nullable SqlNode mergedFilter, @Nullable SqlNode topK, boolean breaksTies) {
  static final ValidatedClauses NONE = new ValidatedClauses(false, null, null, false);
}
