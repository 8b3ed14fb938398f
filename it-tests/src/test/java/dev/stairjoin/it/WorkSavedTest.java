package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many rows each shape of query reads, and how many pairs it tests. Answers are DuckDB's. */
class WorkSavedTest {
  private static final int ROWS = 50_000;

  @TempDir private static Path folder;
  @AutoClose private static Database db;
  @AutoClose private static Database duckDb;

  @BeforeAll
  static void createTables() throws Exception {
    Random random = new Random(1);
    IntUnaryOperator tenEach = id -> random.nextInt(ROWS / 10);
    IntToDoubleFunction uniform = id -> random.nextDouble();
    db =
        new Generated(folder)
            .table("r", ROWS, tenEach, uniform)
            .table("s", ROWS, tenEach, uniform)
            .table("t", ROWS, tenEach, uniform)
            .table("few", 5000, tenEach, uniform)
            .table("hot", ROWS, id -> id % 25 == 0 ? 0 : id, uniform)
            .table("tied", ROWS, tenEach, id -> Math.min(1, random.nextDouble() / 0.6))
            .table("coarse", ROWS, tenEach, id -> random.nextInt(101) / 100.0)
            .table("rising", ROWS, id -> id % 2500, id -> (id % 2500 + random.nextDouble()) / 2500)
            .table(
                "falling",
                ROWS,
                id -> id % 2500,
                id -> 1 - (id % 2500 + random.nextDouble()) / 2500)
            .open();
    duckDb = Database.duckDb();
    for (String table : "r s t few hot tied coarse rising falling".split(" ")) {
      duckDb.execute(
          "CREATE TABLE %s AS FROM '%s'".formatted(table, folder.resolve(table + ".csv")));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          one table      | a.conf                    | r a                                                   |  1 | 0
          two tables     | a.conf * b.conf           | r a JOIN s b ON a.k = b.k                             |  5 | 2000
          a difference   | a.conf - 2 * b.conf       | r a JOIN s b ON a.k = b.k                             |  5 | 2000
          a minimum      | LEAST(a.conf, b.conf)     | r a JOIN s b ON a.k = b.k                             |  5 | 2000
          a filter       | a.conf * b.conf           | r a JOIN s b ON a.k = b.k WHERE MOD(a.id, 2) = 0      |  8 | 2000
          a chain        | a.conf * b.conf * c.conf  | r a JOIN s b ON a.k = b.k JOIN t c ON MOD(b.id, 5000) = c.k | 20 | 10000
          a hot key      | a.conf * b.conf           | hot a JOIN hot b ON a.k = b.k                         |  2 | 2000
          40% ties       | a.conf * b.conf           | tied a JOIN tied b ON a.k = b.k                       |  2 | 2000
          no equality    | a.conf * b.conf           | few a JOIN few b ON ABS(a.id - b.k) < 40                   | 20 | 200000
          UNION ALL      | a.conf * b.conf           | (TABLE r UNION ALL TABLE t) a JOIN s b ON a.k = b.k   |  8 | 4000
          a left join    | a.conf * COALESCE(b.conf, 0) | r a LEFT JOIN s b ON a.k = b.k                     |  5 | 2000
          a full join    | COALESCE(a.conf, 0) + COALESCE(b.conf, 0) | r a FULL JOIN s b ON a.k = b.k        |  5 | 2000
          """)
  void theBestFifty(String shape, String score, String from, int percent, long pairs)
      throws SQLException {
    String sql = "SELECT %s AS v FROM %s ORDER BY v DESC LIMIT 50".formatted(score, from);
    assertWork(sql, sql, percent, pairs);
  }

  @Test
  void aSecondSortKeyReadsOnlyTheTiedRows() throws SQLException {
    String sql =
        "SELECT a.conf * b.conf AS v, a.id, b.id FROM %s a JOIN %<s b ON a.k = b.k"
            + " ORDER BY v DESC, a.id, b.id LIMIT 50";
    assertWork(sql.formatted("coarse"), sql.formatted("coarse"), 5, 3000);
    assertWork(sql.formatted("tied"), sql.formatted("tied"), 45, 20_000);
  }

  /** This join has 20 million results, and the best rows of neighbours never meet. */
  @Test
  void anAntiCorrelatedChainIsReadOnceAndNotEnumerated() throws SQLException {
    String sql =
        "SELECT a.conf * b.conf * c.conf AS v FROM rising a JOIN falling b ON a.k = b.k"
            + " JOIN rising c ON b.k = c.k ORDER BY v DESC LIMIT 50";
    assertWork(sql, sql, 100, 3 * ROWS);
  }

  @Test
  void aSelfJoinStopsEarlyAlthoughASharedRowCountsOnce() throws SQLException {
    String from = " FROM r a JOIN r b ON a.k = b.k ";
    String conf = "CASE WHEN a.id = b.id THEN a.conf ELSE a.conf * b.conf END";
    assertWork(
        "SELECT CONF()" + from + "TOP-K 50",
        "SELECT " + conf + from + "ORDER BY 1 DESC LIMIT 50",
        2,
        2000);
  }

  @Test
  void aThresholdReadsOnlyTheRowsAboveIt() throws SQLException {
    String from = "SELECT COUNT(*) FROM r JOIN s ON r.k = s.k ";
    assertWork(from + "CONFIDENCE THRESHOLD 0.95", from + "WHERE r.conf * s.conf >= 0.95", 6, 2000);
  }

  private static void assertWork(String sql, String standard, int percent, long pairs)
      throws SQLException {
    assertThat(db.text(sql), is(duckDb.text(standard)));
    Report report = db.analyze(sql);
    assertThat(
        report.text(),
        report.rowsRead(),
        lessThanOrEqualTo(report.rowsAvailable() * percent / 100));
    assertThat(report.text(), report.pairsTested(), lessThanOrEqualTo(pairs));
  }
}
