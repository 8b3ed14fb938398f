package dev.stairjoin.it.differential;

import java.util.List;

/**
 * A random ranked query. It selects its sort keys and then the id of each input.
 *
 * @param sql the text for Stairjoin
 * @param unlimited all its results in standard SQL, as columns k0, k1, ... and i0, i1, ...
 * @param tail the ORDER BY, LIMIT and OFFSET that complete {@code unlimited}
 * @param keys how many sort keys it selects; the first is the score
 */
record Query(
    String sql,
    List<Object> parameters,
    String unlimited,
    String tail,
    int keys,
    boolean portable) {
  boolean isOrdered() {
    return !tail.isEmpty();
  }

  boolean isCut() {
    return tail.contains("LIMIT") || tail.contains("OFFSET");
  }
}
