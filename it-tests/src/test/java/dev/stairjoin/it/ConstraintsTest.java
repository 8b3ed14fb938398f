package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pruning technique prunes where it may, and never changes DuckDB's answer. */
class ConstraintsTest {
  private static final String SUBSUMED = "rows pruned by subsumption";
  private static final String PAIRS =
      "SELECT m.score + r.score AS total FROM m JOIN r ON m.k = r.k WHERE ";
  private static final String BEST = " ORDER BY total DESC LIMIT 3";

  @TempDir private static Path folder;
  @AutoClose private static Database db;
  @AutoClose private static Database duckDb;

  /** Prices rise with scores, and some are negative. Fees are independent, and some are NULL. */
  @BeforeAll
  static void createTables() throws Exception {
    Random random = new Random(7);
    duckDb = Database.duckDb();
    for (String table : List.of("m", "r")) {
      StringBuilder text = new StringBuilder("id,k,score,price,fee\n");
      for (int id = 0; id < 3000; id++) {
        double score = random.nextDouble();
        long price = Math.round(60 * score) + random.nextInt(40) - 10;
        Object fee = id % 50 == 0 ? "" : random.nextInt(100);
        text.append(id + "," + random.nextInt(20) + "," + score + "," + price + "," + fee + "\n");
      }
      Path file = Files.writeString(folder.resolve(table + ".csv"), text);
      duckDb.execute("CREATE TABLE " + table + " AS FROM read_csv('" + file + "')");
    }
    db = Database.on(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m.price + r.price <= 60                            | rows pruned directly
          m.price + r.price <= 60                            | pairs pruned by dominance
          m.price + r.price <= 60                            | partial results pruned
          m.fee + r.fee >= 190                               | rows pruned directly
          m.price + r.price = 40                             | pairs pruned by dominance
          LEAST(m.price, r.price) <= 10                      | rows pruned by subsumption
          LEAST(m.price, r.price) >= 80                      | rows pruned directly
          LEAST(m.price, r.price) = 20                       | rows pruned by subsumption
          GREATEST(m.price, r.price) <= 30                   | rows pruned directly
          GREATEST(m.price, r.price) >= 86                   | rows pruned by subsumption
          GREATEST(m.price, r.price) = 30                    | rows pruned directly
          m.price - 2 * r.price > 90                         | rows pruned directly
          (m.price + r.price) / 2e0 BETWEEN 20 AND 25        | rows pruned directly
          m.price + r.price < 70 AND m.fee + r.fee < 90      | rows pruned by subsumption
          """)
  void everyStrategyAgreesAndPruningPrunes(String constraint, String counter) throws Exception {
    assertThat(check(PAIRS + constraint + BEST).count(counter), greaterThan(0L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " AND MOD(m.id + r.id, 97) = 0 ORDER BY total DESC LIMIT 3",
        " ORDER BY total DESC, m.id, r.id LIMIT 3",
        " ORDER BY total DESC LIMIT 3 OFFSET 400",
        " AND m.score + r.score >= 1.2 ORDER BY total DESC",
        " ORDER BY total DESC"
      })
  void subsumptionIsOffWhereItWouldLoseRows(String tail) throws Exception {
    assertThat(check(PAIRS + "m.price + r.price <= 60" + tail).count(SUBSUMED), is(0L));
  }

  @Test
  void threeInputsShareOneBudget() throws Exception {
    String sql =
        """
        SELECT m.score + r.score + x.score AS total
        FROM m JOIN r ON m.k = r.k JOIN (SELECT * FROM m WHERE id < 300) x ON r.k = x.k
        WHERE m.price + r.price + x.price <= 70""";
    assertThat(check(sql + BEST).count("partial results pruned"), greaterThan(0L));
  }

  @Test
  void theDefaultPrunesOnlyWhenFilteringIsCostly() throws Exception {
    String correlated = PAIRS + "m.price + r.price <= 60" + BEST;
    long filtered = analyze("filter", correlated).pairsTested();
    assertThat(analyze("auto", correlated).pairsTested(), lessThan(filtered / 10));
    Report easy = analyze("auto", PAIRS + "m.price + r.price <= 500" + BEST);
    assertThat(easy.text(), containsString("strategy=[adaptive]"));
    assertThat(easy.count("rows pruned directly") + easy.count(SUBSUMED), is(0L));
  }

  @Test
  void theProbabilisticStrategySizesItsPrefixes() throws Exception {
    String sql = PAIRS + "m.fee + r.fee <= 20 ORDER BY total DESC LIMIT 100";
    check(sql);
    Report estimated = analyze("probabilistic", sql);
    assertThat(estimated.count("rounds sized by estimate"), greaterThan(0L));
    assertThat(estimated.rowsRead(), lessThan(estimated.rowsAvailable() / 2));
  }

  /**
   * Restaurants t6 and t7 cost too much with any museum, and museum t4 is subsumed by t1 and t2.
   */
  @Test
  void theWorkedExample() throws Exception {
    try (Database example = Database.on(Path.of("../examples/packages"))) {
      String sql =
          """
          SELECT CONF() FROM museums m JOIN restaurants r ON m.district = r.district
          WHERE m.cost + r.cost <= ? CONFIDENCE BY m.rating + r.rating TOP-K ?""";
      example.execute("SET constraints = deterministic");
      assertThat(
          example.query(sql, 20, 10).stream().map(row -> row.get(0).toString()).toList(),
          is(List.of("9.0", "8.0", "8.0", "8.0", "7.5")));
      Report report = example.analyze(sql, 20, 2);
      assertThat(report.count(SUBSUMED), is(1L));
      assertThat(report.count("rows pruned directly"), is(2L));
    }
  }

  /** Compares each strategy's answer with DuckDB's, and returns the deterministic one's report. */
  private static Report check(String sql) throws Exception {
    List<List<Object>> expected = duckDb.query(sql);
    assertThat(expected.size(), greaterThan(0));
    for (String strategy : List.of("filter", "probabilistic", "adaptive", "deterministic")) {
      db.execute("SET constraints = " + strategy);
      assertThat(strategy, db.query(sql), is(expected));
    }
    return db.analyze(sql);
  }

  private static Report analyze(String strategy, String sql) throws Exception {
    db.execute("SET constraints = " + strategy);
    return db.analyze(sql);
  }
}
