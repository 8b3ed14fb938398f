package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs on which a pruning join is apt to go wrong, under each executor. */
@ParameterizedClass
@ValueSource(strings = {"widening", "blocks", "threshold1"})
class PitfallsTest {
  private static final String JOIN = " FROM a JOIN b ON a.k = b.k ";
  private static final String IDS = "SELECT a.id" + JOIN;
  private static final String SCORES = "SELECT a.s * b.s AS score" + JOIN + "ORDER BY score DESC";

  private final String[] settings;
  @AutoClose private final Database db = Database.empty();

  PitfallsTest(String algorithm) throws SQLException {
    settings = new String[] {"SET algorithm = " + algorithm, "SET block_rows = 2"};
    db.execute(settings);
  }

  @Test
  void aScoreAcrossTwoTablesSkipsWork(@TempDir Path folder) throws Exception {
    Generated files = new Generated(folder);
    files
        .table("a", 100_000, id -> id, id -> 1.0 / id)
        .table("b", 100_000, id -> id, id -> 1.0 / id);
    try (Database large = files.open()) {
      large.execute(settings);
      String product = "SELECT a.conf * b.conf" + JOIN + "ORDER BY 1 DESC LIMIT 2";
      assertThat(large.text(product), is("1.0; 0.25"));
      assertThat(large.analyze(product).rowsRead(), lessThan(1000L));
      // The first row of one side keeps any row of the other above 1, so a sum has no early end.
      assertThat(large.text(product.replace('*', '+')), is("2.0; 1.0"));
    }
  }

  @Test
  void aComputedStringKeyFindsPartnersThatAreReadLater(@TempDir Path folder) throws Exception {
    Generated files = new Generated(folder);
    files.table("a", 2, id -> 900, id -> 1).table("b", 1000, id -> id, id -> 1.0 / id);
    try (Database large = files.open()) {
      large.execute(settings);
      String sql =
          "SELECT b.id FROM a JOIN b ON CAST(a.k AS VARCHAR) = CAST(b.k AS VARCHAR) TOP-K 5";
      assertThat(large.text(sql), is("900; 900"));
    }
  }

  @Test
  void aBudgetAppliesAfterAFilterHasDroppedAllTheBestRows(@TempDir Path folder) throws Exception {
    Generated files = new Generated(folder);
    files.table("a", 2000, id -> id, id -> 1.0 / id).table("b", 2000, id -> id, id -> 1.0 / id);
    try (Database large = files.open()) {
      large.execute(settings);
      large.execute("SET constraints = deterministic");
      assertThat(large.text(IDS + "WHERE b.id > 900 AND a.id + b.id <= 1802 TOP-K 5"), is("901"));
    }
  }

  @Test
  void aLimitMayExceedTheResults() throws SQLException {
    tables("(1, 'x', 0.9), (2, 'y', 0.25)", "(1, 'z', 0.9), (2, 'y', 0.125)");
    assertRanked(SCORES + " LIMIT 3", "0.03125");
  }

  @Test
  void anOffsetAppliesOnceAndAboveAnOuterJoin() throws SQLException {
    tables("(1, 'x', 0.9), (2, 'y', 0.5), (3, 'z', 0.25)", "(1, 'x', 1.0), (2, 'x', 0.5)");
    String sql =
        "SELECT a.id, b.id, a.s * COALESCE(b.s, 1) FROM a LEFT JOIN b ON a.k = b.k ORDER BY 3 DESC";
    assertRanked(sql + " LIMIT 2 OFFSET 1", "2 null 0.5; 1 2 0.45");
    assertRanked(sql + " LIMIT ? OFFSET ?", "2 null 0.5; 1 2 0.45", 2, 1);
  }

  @Test
  void nullRanksWhereTheQuerySays() throws SQLException {
    tables("(1, 'x', NULL), (2, 'x', 0.5), (3, 'x', 0.25)", "(1, 'x', 0.5)");
    assertRanked(IDS + "ORDER BY a.s * b.s DESC NULLS FIRST LIMIT 2", "1; 2");
    assertRanked(IDS + "ORDER BY a.s * b.s DESC NULLS LAST LIMIT 2", "2; 3");
  }

  @Test
  void theWorstTwoFactorsMayMakeTheBestProduct() throws SQLException {
    tables("(1, 'x', 0.5), (2, 'x', -2)", "(1, 'x', 0.5), (2, 'x', -3)");
    assertRanked(SCORES + " LIMIT 1", "6.0");
  }

  @Test
  void nanAndInfinitySortAsWithNoLimit() throws SQLException {
    tables(
        "(1, 'x', 0.5e0), (2, 'x', CAST('NaN' AS DOUBLE)), (3, 'x', CAST('Infinity' AS DOUBLE))",
        "(1, 'x', 0), (2, 'x', -3), (3, 'x', 2)");
    List<List<Object>> all = db.naive(SCORES);
    for (int k = 1; k <= 9; k++) {
      assertThat(db.query(SCORES + " LIMIT " + k), is(all.subList(0, k)));
    }
  }

  @Test
  void aBoundIsNotFoundByDivision() throws SQLException {
    tables("(1, 'x', 0.3)", "(1, 'x', 0.9)");
    assertRanked(IDS + "WHERE a.s * b.s >= 0.27e0", "1");
  }

  @Test
  void zeroIsAScore() throws SQLException {
    tables("(1, 'x', 0.0), (2, 'x', 0.5)", "(1, 'x', 0.5)");
    assertRanked(IDS + "ORDER BY a.s * b.s DESC LIMIT 2", "2; 1");
    assertThat(db.query(IDS + "WHERE a.s * b.s >= 0"), containsInAnyOrder(List.of(1), List.of(2)));
    assertRanked(IDS + "WHERE a.s * b.s > 0", "2");
    assertThat(db.query(SCORES + " LIMIT 0"), empty());
  }

  @Test
  void tiedRowsFallOnOnePageEach() throws SQLException {
    tables("(4, 'x', 0.5), (3, 'x', 0.5), (2, 'x', 0.5), (1, 'x', 0.5)", "(1, 'x', 0.5)");
    assertRanked(IDS + "ORDER BY a.s * b.s DESC, a.id LIMIT 2 OFFSET 0", "1; 2");
    assertRanked(IDS + "ORDER BY a.s * b.s DESC, a.id LIMIT 2 OFFSET 2", "3; 4");
  }

  @Test
  void twoListsAreFusedBeforeTheyAreCut() throws SQLException {
    tables("(1, 'p', 0.75), (2, 'q', 0.5)", "(1, 'r', 0.875), (2, 'q', 0.5)");
    String sql =
        "SELECT COALESCE(a.k, b.k), COALESCE(a.s, 0) + COALESCE(b.s, 0)"
            + " FROM a FULL JOIN b ON a.k = b.k ORDER BY 2 DESC LIMIT ";
    assertRanked(sql + 1, "q 1.0");
    assertRanked(sql + 3, "q 1.0; r 0.875; p 0.75");
  }

  @Test
  void confidenceLeavesOrdinaryAggregatesAlone() throws SQLException {
    db.execute(
        "CREATE TABLE t (id INTEGER, k VARCHAR, conf DOUBLE)",
        "INSERT INTO t VALUES (1, 'x', 0.5), (2, 'x', 0.5)");
    assertThat(db.text("SELECT COUNT(*) + 1 FROM t"), is("3"));
    assertThat(db.text("SELECT COUNT(*) FROM t WHERE id > 2"), is("0"));
    assertRanked("SELECT CONF() FROM t a JOIN t b ON a.id = b.id TOP-K 5", "0.5; 0.5");
    assertThat(db.text("SELECT DISTINCT k, CONF() FROM t"), is("x 0.75"));
  }

  @Test
  void theNewWordsRemainNames() throws SQLException {
    for (String word : List.of("conf", "confidence", "threshold", "top", "k")) {
      db.execute(
          "CREATE TABLE @ (@ INTEGER)".replace("@", word), "INSERT INTO " + word + " VALUES (7)");
      assertThat(
          db.text("SELECT @ @ FROM @ @ WHERE @.@ > 0 ORDER BY @".replace("@", word)), is("7"));
    }
    assertThat(db.text("SELECT top-k FROM top, k"), is("0"));
  }

  private void tables(String a, String b) throws SQLException {
    db.execute(
        "CREATE TABLE a (id INTEGER, k VARCHAR, s DOUBLE)",
        "CREATE TABLE b (id INTEGER, k VARCHAR, s DOUBLE)",
        "INSERT INTO a VALUES " + a,
        "INSERT INTO b VALUES " + b);
  }

  private void assertRanked(String sql, String rows, Object... parameters) throws SQLException {
    assertThat(db.text(sql, parameters), is(rows));
    Report report = db.analyze(sql, parameters);
    assertThat(report.text(), report.fired());
  }
}
