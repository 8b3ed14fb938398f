package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each guard of each rule. A test pairs a query that is rewritten with one that differs only in
 * what the guard looks at, so that the second has no other reason to be left alone.
 */
class RuleGuardsTest {
  private static final String JOIN = " FROM a JOIN b ON a.k = b.k ";
  private static final String TOP = "SELECT a.k" + JOIN + "ORDER BY %s DESC LIMIT 2";
  private static final String WHERE = "SELECT a.k" + JOIN + "WHERE %s";

  @AutoClose private static Database db;

  @BeforeAll
  static void createTables() throws SQLException {
    db = Database.empty();
    db.execute(
        "CREATE TABLE a (k INTEGER, name VARCHAR, s DOUBLE, t DOUBLE, r REAL, conf DOUBLE)",
        "INSERT INTO a VALUES (1, 'x', 0.5, 3, 0.7, 0.5), (2, 'y', 0.25, 4, 0.5, 0.75)",
        "CREATE TABLE b AS SELECT * FROM a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.s - b.s           | ABS(a.s - b.s)      | ABS is not known to be monotone
          POWER(a.s + b.s, 2) | POWER(a.s + 1, b.s) | POWER is not known to be monotone
          a.k + b.k           | MOD(a.k, b.k)       | MOD is not known to be monotone
          a.s + a.t + b.s     | a.s + b.s + a.t     | depends on one input through both a.s and a.t
          a.k                 | a.name              | the first sort key is of type VARCHAR
          """)
  void scoresAndSortKeys(String good, String bad, String reason) throws SQLException {
    assertRefused(TOP, good, bad, reason);
  }

  @Test
  void aFurtherSortKeyNeedsANaturalOrder() throws SQLException {
    assertRefused(TOP, "a.s * b.s, a.k", "a.s * b.s, x'0a'", "has no natural order");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WHEN a.s < b.s THEN a.s ELSE b.t",
        "WHEN a.s < b.t THEN a.s ELSE b.s",
        "WHEN a.s <> b.s THEN a.s ELSE b.s",
        "WHEN a.s < b.s OR a.k = 1 THEN a.s ELSE b.s",
        "WHEN a.s < b.s AND a.t IS NOT NULL THEN a.s ELSE b.s",
        "WHEN a.s < b.s THEN a.s WHEN b.s < 1 THEN b.s ELSE 1",
        "WHEN a.s = b.s THEN a.s ELSE b.s"
      })
  void aCaseMustPickTheLeastOrGreatest(String arms) throws SQLException {
    assertRefused(
        TOP.formatted("CASE %s END"),
        "WHEN a.s < b.s THEN a.s ELSE b.s",
        arms,
        "CASE is not known to be monotone");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT a.s * b.s + %s AS v @                      | 1   | RAND()              | a Project
          SELECT a.s * b.s AS v, %s AS n @                  | 1   | COUNT(*) OVER ()    | a Project
          SELECT a.s * b.s AS v @ WHERE a.s < 2 + %s        | 1   | RAND()              | a Filter
          SELECT a.s * b.s AS v @ AND a.s <> b.s + %s       | 1   | RAND()              | a Join
          SELECT %s a.s * b.s AS v @                        | ALL | DISTINCT            | Aggregate
          SELECT s AS v FROM a UNION %s SELECT s FROM b     | ALL | DISTINCT            | a Union
          (SELECT a.s * b.s AS v @ %s)                      | ''  | LIMIT 9             | a Sort
          """)
  void aSortMustSeeThroughItsInput(String select, String good, String bad, String input)
      throws SQLException {
    String sql = select.replace("@", JOIN) + " ORDER BY v DESC LIMIT 2";
    assertRefused(sql, good, bad, input + ", which must be read whole");
  }

  @Test
  void aLimitNeedsAnOrder() throws SQLException {
    assertIgnored("SELECT a.k" + JOIN + "%s LIMIT 2", "ORDER BY a.s * b.s", "");
  }

  @Test
  void aConditionThatIsNeverTrueLeavesNothingToRank() throws SQLException {
    String sql = "SELECT a.k" + JOIN + "WHERE b.k %s ORDER BY a.s * b.s LIMIT 2";
    assertRefused(sql, "IS NOT NULL", "IS NULL", "its condition is never true");
  }

  @Test
  void tooManyInputs() throws SQLException {
    String sql = "SELECT s FROM (%s) ORDER BY s LIMIT 2";
    assertRefused(sql, union(30), union(31), "the join has more than 30 inputs");
  }

  @Test
  void tooManyCases() throws SQLException {
    String sql =
        "SELECT x.k FROM (%1$s) x, (%1$s) y, (%%s) z ORDER BY x.s + y.s + z.s LIMIT 2"
            .formatted(union(8));
    assertRefused(sql, union(4), union(5), "more than 256 cases");
  }

  @Test
  void theSettingTurnsAllRulesOff() throws SQLException {
    db.execute("SET rewrite = false");
    Report report = db.analyze(TOP.formatted("a.s * b.s"));
    db.execute("SET rewrite = true");
    assertThat(report.text(), !report.fired());
    assertThat(report.text(), containsString("Not rewritten: the setting rewrite is false"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.s * b.s >= 0.25       | a.s * b.s = 0.25
          a.s * b.s >= 0.25       | a.s * b.s >= a.t
          a.s * b.s >= 0.25       | a.s * b.s >= 0.25 OR a.k = 1
          a.s * b.s >= 0.25       | a.s * b.s >= 0.25 AND RAND() < 2
          a.k + b.k > 0           | CONCAT(a.name, b.name) > CHR(65)
          """)
  void aThresholdComparesAScoreWithAConstant(String good, String bad) throws SQLException {
    assertIgnored(WHERE, good, bad);
  }

  @Test
  void aThresholdOnOneInputMustBeOnItsConfidence() throws SQLException {
    assertIgnored("SELECT k, CONF() FROM a WHERE %s >= 0.25", "CONF()", "s");
  }

  @Test
  void aThresholdNeedsAMonotoneScore() throws SQLException {
    assertRefused(WHERE, "a.s - b.s < 1", "ABS(a.s - b.s) < 1", "ABS is not known to be monotone");
  }

  @Test
  void aThresholdInAnOuterJoinsConditionDropsNoRow() throws SQLException {
    assertIgnored("SELECT a.k FROM a %s JOIN b ON a.k = b.k AND a.s * b.s > 0.1", "INNER", "LEFT");
  }

  @Test
  void aFilterKeepsTheOrderOfItsInput() throws SQLException {
    String sql = "SELECT * FROM (SELECT a.name, a.s * b.s AS v" + JOIN + "%s) WHERE v > 0";
    assertThat(db.analyze(sql.formatted("")).text(), containsString("ThresholdJoin"));
    String sorted = sql.formatted("ORDER BY a.name DESC");
    assertThat(db.analyze(sorted).text(), not(containsString("ThresholdJoin")));
    assertThat(db.text(sorted), is("y 0.0625; x 0.25"));
  }

  @Test
  void onlyAPureProjectionMovesIntoTheJoin() throws SQLException {
    String sql = "SELECT k + %s FROM (" + TOP.formatted("a.s * b.s") + ")";
    assertThat(db.analyze(sql.formatted("1")).text(), startsWith("EnumerableTopKJoin"));
    Report impure = db.analyze(sql.formatted("RAND()"));
    assertThat(impure.text(), allOf(startsWith("EnumerableCalc"), containsString("TopKJoin")));
  }

  private static String union(int inputs) {
    return String.join(" UNION ALL ", Collections.nCopies(inputs, "SELECT k, s FROM a"));
  }

  private static void assertRefused(String sql, String good, String bad, String reason)
      throws SQLException {
    assertThat(refusals(sql, good, bad), contains(containsString(reason)));
  }

  /** For a query that asks for no ranking, so that there is nothing to explain. */
  private static void assertIgnored(String sql, String good, String bad) throws SQLException {
    assertThat(refusals(sql, good, bad), empty());
  }

  private static List<String> refusals(String sql, String good, String bad) throws SQLException {
    Report control = db.analyze(sql.formatted(good));
    assertThat(control.text(), control.fired());
    Report report = db.analyze(sql.formatted(bad));
    assertThat(report.text(), !report.fired());
    return report.text().lines().filter(line -> line.startsWith("Not rewritten: ")).toList();
  }
}
