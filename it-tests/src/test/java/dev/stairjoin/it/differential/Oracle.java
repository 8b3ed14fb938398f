package dev.stairjoin.it.differential;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.stairjoin.it.Database;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges answers to one query. The choice among rows tied at a cut is free, so an answer is right
 * if its sort keys are the expected ones, in order, and each of its rows is a distinct real result.
 */
final class Oracle {
  private final Query query;
  private final Database duckDb;
  private final List<List<Object>> expected;
  private final Set<List<List<Object>>> accepted = new HashSet<>();

  Oracle(Query query, Database duckDb) throws SQLException {
    this.query = query;
    this.duckDb = duckDb;
    expected = duckDb.query(query.unlimited() + query.tail());
  }

  /** Compares an answer with DuckDB's. */
  void check(List<List<Object>> answer) throws SQLException {
    if (!accepted.add(answer)) {
      return;
    }
    assertEquals(expected.size(), answer.size(), "number of rows");
    // Scores that differ in the last bit tie differently, and then so do the further keys.
    int keys = !query.isOrdered() ? 0 : query.portable() ? query.keys() : 1;
    for (int row = 0; row < answer.size(); row++) {
      for (int key = 0; key < keys; key++) {
        if (!agree(expected.get(row).get(key), answer.get(row).get(key))) {
          fail("Row %d is %s, not %s".formatted(row, answer.get(row), expected.get(row)));
        }
      }
    }
    Map<List<Object>, List<List<Object>>> real = new HashMap<>();
    for (List<Object> row : query.isCut() ? resultsLike(answer) : expected) {
      real.computeIfAbsent(ids(row), unused -> new ArrayList<>()).add(row);
    }
    for (List<Object> row : answer) {
      List<List<Object>> candidates = real.getOrDefault(ids(row), new ArrayList<>());
      List<Object> match =
          candidates.stream()
              .filter(
                  c -> IntStream.range(0, query.keys()).allMatch(i -> agree(c.get(i), row.get(i))))
              .findFirst()
              .orElseThrow(() -> new AssertionError(row + " is no result, or is repeated"));
      candidates.remove(match);
    }
  }

  /** Compares two of Stairjoin's own answers, whose sort keys must agree to the last bit. */
  void checkSameKeys(List<List<Object>> naive, List<List<Object>> answer) {
    assertEquals(keys(naive), keys(answer), "sort keys of the naive plan");
  }

  private List<String> keys(List<List<Object>> rows) {
    Stream<String> keys =
        rows.stream()
            .map(
                row ->
                    row.subList(0, query.keys()).stream()
                        .map(Oracle::canonical)
                        .toList()
                        .toString());
    return (query.isOrdered() ? keys : keys.sorted()).toList();
  }

  /** The two zeros tie, and so do equal decimals of different scales. */
  private static Object canonical(Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    return value instanceof Double || value instanceof Float
        ? (Object) (((Number) value).doubleValue() + 0.0)
        : value;
  }

  /** Returns the results that have the ids of a row of the answer. */
  private List<List<Object>> resultsLike(List<List<Object>> answer) throws SQLException {
    if (answer.isEmpty()) {
      return List.of();
    }
    String key =
        IntStream.range(0, ids(answer.get(0)).size())
            .mapToObj(i -> "COALESCE(i" + i + "::VARCHAR, 'null')")
            .collect(joining(", "));
    return duckDb.query(
        "SELECT * FROM (%s) WHERE '[' || CONCAT_WS(', ', %s) || ']' IN (SELECT UNNEST(STRING_SPLIT(?, ';')))"
            .formatted(query.unlimited(), key),
        answer.stream().map(row -> ids(row).toString()).collect(joining(";")));
  }

  private List<Object> ids(List<Object> row) {
    return row.subList(query.keys(), row.size());
  }

  private boolean agree(Object theirs, Object ours) {
    if (theirs instanceof Number a && ours instanceof Number b) {
      double x = a.doubleValue();
      double y = b.doubleValue();
      double tolerance = query.portable() || !Double.isFinite(x) ? 0 : 1e-5 * (1 + Math.abs(x));
      return Double.compare(x, y) == 0 || Math.abs(x - y) <= tolerance;
    }
    return String.valueOf(theirs).equals(String.valueOf(ours));
  }
}
