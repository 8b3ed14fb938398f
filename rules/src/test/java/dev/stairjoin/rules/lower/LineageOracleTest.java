package dev.stairjoin.rules.lower;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;

import dev.stairjoin.core.StairjoinException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Compares CONF() with a count of possible worlds, on random queries. Each query also computes, in
 * plain SQL, the letters of the base rows behind each of its rows.
 */
class LineageOracleTest {
  /** The probabilities of rows a, b, c and so on. */
  private static final double[] PROBABILITIES = {0.9, 0.6, 0.6, 0.8, 0.3, 0.7, 0.2};

  private final Random random = new Random(11);
  private final NaiveDatabase database =
      new NaiveDatabase()
          .table("r", "k INTEGER, letters VARCHAR, conf DOUBLE", "1 a 0.9", "1 b 0.6", "2 c 0.6")
          .table("s", "k INTEGER, letters VARCHAR, conf DOUBLE", "2 d 0.8", "3 e 0.3")
          .table("scores", "k INTEGER, letters VARCHAR, p DOUBLE", "1 f 0.7", "3 g 0.2")
          .table("sure", "k INTEGER, letters VARCHAR", "1 -", "1 -", "2 -");

  @Test
  void aRowCountsEachOfItsBaseRowsOnce() {
    for (int i = 0; i < 40; i++) {
      String sql = "SELECT letters, CONF() FROM (" + uncertainQuery(2) + ")";
      for (String[] row : rows(sql)) {
        assertThat(sql, Double.parseDouble(row[1]), closeTo(anyOf(List.of(row[0])), 1e-11));
      }
    }
  }

  @Test
  void aMergedRowIsExactOrRefused() {
    int answered = 0;
    for (int i = 0; i < 50; i++) {
      String query = uncertainQuery(1 + i % 2);
      String sql = "SELECT DISTINCT k, CONF() FROM (" + query + ")";
      try {
        List<String[]> merged = rows(sql);
        List<String[]> derivations = rows(query);
        for (String[] row : merged) {
          List<String> own =
              derivations.stream().filter(d -> d[0].equals(row[0])).map(d -> d[1]).toList();
          assertThat(sql, Double.parseDouble(row[1]), closeTo(anyOf(own), 1e-11));
        }
        answered++;
      } catch (StairjoinException refusal) {
        assertThat(refusal.getMessage(), containsString("above an outer join"));
      }
    }
    assertThat(answered, greaterThan(12));
  }

  private List<String[]> rows(String sql) {
    return Arrays.stream(database.run(sql).split("; "))
        .filter(row -> !row.isEmpty())
        .map(row -> row.split(" "))
        .toList();
  }

  private String uncertainQuery(int depth) {
    if (depth == 0) {
      return "SELECT k, letters FROM "
          + pick("r", "r", "s", "(SELECT k, letters, p AS conf FROM scores)");
    }
    String left = uncertainQuery(depth - 1);
    String right =
        random.nextInt(4) == 0
            ? "SELECT k, letters FROM sure"
            : uncertainQuery(random.nextInt(depth));
    if (random.nextInt(3) == 0) {
      return "(" + left + ") UNION ALL (" + right + ")";
    }
    return "SELECT COALESCE(x.k, y.k) AS k, COALESCE(x.letters, '-') || COALESCE(y.letters, '-') AS letters"
        + " FROM ("
        + left
        + ") x "
        + pick("INNER", "INNER", "LEFT", "RIGHT", "FULL")
        + " JOIN ("
        + right
        + ") y ON x.k = y.k"
        + pick("", "", " + 1");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Adds up the worlds in which all the rows of at least one derivation exist. */
  private static double anyOf(List<String> derivations) {
    double total = 0;
    for (int world = 0; world < 1 << PROBABILITIES.length; world++) {
      int present = world;
      if (derivations.stream()
          .anyMatch(d -> d.chars().allMatch(c -> c == '-' || (present >> (c - 'a') & 1) == 1))) {
        double weight = 1;
        for (int row = 0; row < PROBABILITIES.length; row++) {
          weight *= (world >> row & 1) == 1 ? PROBABILITIES[row] : 1 - PROBABILITIES[row];
        }
        total += weight;
      }
    }
    return total;
  }
}
