package dev.stairjoin.jdbc;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What surrounds the probabilities of merged rows: plans, text, warnings, settings and limits. */
class ProbabilitiesTest {
  /** No safe plan covers it. Answer 1 has the lineage r1 s1 t1 + r1 s2 t2 + r2 s3 t2. */
  private static final String CHAIN = " FROM r JOIN s ON r.x = s.x JOIN t ON s.y = t.y";

  private Database database;

  @BeforeEach
  void createTables() throws SQLException {
    database = new Database("");
    database.run(
        "CREATE TABLE r (a INTEGER, x INTEGER, conf DOUBLE)",
        "INSERT INTO r VALUES (1, 1, 0.5), (1, 2, 0.5), (2, 2, 0.25), (3, 1, 0.125)",
        "CREATE TABLE s (x INTEGER, y INTEGER, conf DOUBLE)",
        "INSERT INTO s VALUES (1, 1, 0.75), (1, 2, 0.5), (2, 2, 0.25)",
        "CREATE TABLE t (y INTEGER, conf DOUBLE)",
        "INSERT INTO t VALUES (1, 1), (2, 0.5)");
  }

  @AfterEach
  void close() throws SQLException {
    database.close();
  }

  @Test
  void aHierarchicalQueryBuildsNoLineage() throws SQLException {
    String sql = "SELECT DISTINCT a, CONF() FROM r JOIN s USING (x) TOP-K 1";
    assertThat(database.rows(sql), is("1,0.5078125"));
    assertThat(
        database.rows("EXPLAIN " + sql),
        allOf(containsString("merge=[independent]"), not(containsString("merge=[groups]"))));
    assertThat(
        database.rows("EXPLAIN SELECT DISTINCT x, CONF() FROM r JOIN s USING (x) TOP-K 1"),
        containsString("EnumerableTopKJoin"));
  }

  @Test
  void theMergeKnowsTheCutAboveIt() throws SQLException {
    String sql = "EXPLAIN ANALYZE SELECT DISTINCT a, CONF()" + CHAIN;
    assertThat(database.rows(sql + " TOP-K 1"), containsString("answers kept: 1"));
    assertThat(database.rows(sql + " CONFIDENCE THRESHOLD 0.3"), containsString("answers kept: 1"));
    database.run("SET rewrite = false");
    assertThat(database.rows(sql + " TOP-K 1"), containsString("answers kept: 3"));
  }

  @Test
  void aCutLeavesTheRowsThatLaterOperatorsNeed() throws SQLException {
    String merged = "SELECT DISTINCT a" + CHAIN;
    assertThat(database.rows("SELECT a FROM (" + merged + ") WHERE a > 1 TOP-K 1"), is("3"));
    assertThat(database.rows(merged + " ORDER BY CONF LIMIT 1 OFFSET 1"), is("3"));
    assertThat(database.rows(merged + " ORDER BY CONF() ASC LIMIT 1"), is("2"));
    database.run("INSERT INTO r VALUES (4, 1, 0.125)");
    assertThat(database.rows(merged + " TOP-K 2 ORDER BY CONF, a DESC"), is("1; 4"));
    try (PreparedStatement statement = database.connection.prepareStatement(merged + " TOP-K ?")) {
      statement.setInt(1, 1);
      assertThat(Database.text(statement.executeQuery()), is("1"));
      statement.setInt(1, 0);
      assertThat(Database.text(statement.executeQuery()), is(""));
    }
  }

  @Test
  void anUnknownDerivationMakesTheAnswerUnknown() throws SQLException {
    database.run("INSERT INTO r VALUES (1, 2, NULL)");
    for (String from : new String[] {CHAIN, " FROM r JOIN s USING (x)"}) {
      String sql = "SELECT DISTINCT a, CONF() IS NULL" + from;
      assertThat(database.rows(sql + " TOP-K 3"), is("3,false; 2,false; 1,true"));
      assertThat(database.rows(sql + " CONFIDENCE THRESHOLD 0 ORDER BY a"), is("2,false; 3,false"));
    }
  }

  @Test
  void lineageNamesTheBaseRows() throws SQLException {
    assertThat(
        database.rows("SELECT DISTINCT a, LINEAGE()" + CHAIN + " WHERE a = 3"),
        is("3,(r#4 AND s#1 AND t#1) OR (r#4 AND s#2 AND t#2)"));
    assertThat(
        database.rows(
            "SELECT LINEAGE() FROM t a JOIN t b ON a.y <= b.y WHERE a.y = 1 ORDER BY b.y"),
        is("t#1; t#1 AND t#2"));
    assertThat(
        database.rows("SELECT LINEAGE() FROM r WHERE a = 3 AND x IN (SELECT x FROM s)"),
        is("r#4 AND (s#1 OR s#2)"));
    assertThat(database.rows("SELECT 1 AS lineage, 2 AS conf_low"), is("1,2"));
  }

  @Test
  void unknownDependenceGivesWhatHoldsUnderAnyCorrelation() throws SQLException {
    database.run("SET dependence = 'unknown'");
    String measures = "SELECT DISTINCT a, CONF(), CONF_LOW(), CONF_HIGH() FROM r WHERE a = 1";
    assertThat(database.rows(measures), is("1,0.5,0.5,1.0"));
    assertThat(
        database.rows(
            "SELECT a, CONF(), CONF_HIGH() FROM r JOIN s USING (x) CONFIDENCE THRESHOLD 0.1"),
        is("1,0.25,0.5"));
  }

  @Test
  void anEstimateWarnsEvenIfItComesAfterTheFirstRow() throws SQLException {
    database.run("SET exact_work = 0");
    String late = "SELECT y, CONF() FROM t UNION ALL SELECT DISTINCT a, CONF()" + CHAIN;
    try (Statement statement = database.connection.createStatement()) {
      Database.text(statement.executeQuery(late));
      assertThat(statement.getWarnings().getMessage(), containsString("estimates"));
      assertThat(statement.getWarnings().getNextWarning(), nullValue());
      statement.execute("CREATE TABLE kept AS SELECT DISTINCT a, CONF()" + CHAIN);
      assertThat(statement.getWarnings().getMessage(), containsString("estimates"));
      Database.text(statement.executeQuery("SELECT y, CONF() FROM t"));
      assertThat(statement.getWarnings(), nullValue());
    }
  }

  @Test
  void theSeedFixesTheEstimates() throws SQLException {
    database.run("SET exact_work = 0", "SET epsilon = 0.001");
    String sql = "SELECT DISTINCT a, CONF()" + CHAIN + " TOP-K 1";
    String first = database.rows(sql);
    assertThat(database.rows(sql), is(first));
    database.run("SET seed = 7");
    assertThat(database.rows(sql), not(first));
  }

  @Test
  void anEpsilonThatSamplesCannotReachIsRefused() throws SQLException {
    String sql = "SELECT DISTINCT a, CONF()" + CHAIN + " TOP-K 1";
    String exact = database.rows(sql);
    database.run("SET epsilon = 1e-9");
    assertThat(database.rows(sql), is(exact));
    database.run("SET exact_work = 0");
    assertThat(database.error(sql), containsString("Raise epsilon or exact_work"));
  }

  @Test
  void invalidSettingsAreRefused() {
    assertThat(database.error("SET epsilon = 0"), containsString("above 0 and below 1"));
    assertThat(database.error("SET delta = 'x'"), containsString("above 0 and below 1"));
    assertThat(database.error("SET exact_work = 0.5"), containsString("a whole number"));
    assertThat(database.error("SET dependence = 'some'"), containsString("independent or unknown"));
  }

  @Test
  void lineagePastTheMemoryLimitIsAnError() throws SQLException {
    String rows = IntStream.range(0, 40).mapToObj(i -> "(" + i + ", 0.5)").collect(joining(", "));
    database.run("INSERT INTO t VALUES " + rows, "SET memory_limit = '1MB'");
    String pairs = "(SELECT DISTINCT 1 FROM t a JOIN t b ON a.y < b.y + %d)";
    assertThat(
        database.error("SELECT DISTINCT CONF() FROM t a, t b, t c, t d, t e, t f"),
        containsString("memory_limit"));
    assertThat(
        database.error("SELECT CONF() FROM " + pairs.formatted(0) + ", " + pairs.formatted(-1)),
        containsString("memory_limit"));
  }

  @Test
  void aSafePlanPastTheMemoryLimitIsAnError() throws SQLException {
    String rows =
        IntStream.range(0, 300).mapToObj(i -> "(9, " + i + ", 0.5)").collect(joining(", "));
    database.run(
        "INSERT INTO s VALUES " + rows,
        "CREATE TABLE u AS SELECT * FROM s",
        "SET memory_limit = '1MB'");
    assertThat(
        database.error("SELECT DISTINCT s.y, u.y, CONF() FROM s JOIN u USING (x)"),
        containsString("memory_limit"));
  }

  @Test
  void ranksTheAnswersOfAKnowledgeGraph() throws SQLException {
    String data = System.getProperty("stairjoin.data");
    assumeTrue(data != null, "the system property stairjoin.data is not set");
    String sql =
        """
        SELECT DISTINCT a.subject, c.object, CONF()
        FROM facts a JOIN facts b ON a.object = b.subject JOIN facts c ON b.object = c.subject
        WHERE a.relation = 'derivedfrom' AND b.relation = 'synonym' AND c.relation = 'isa' TOP-K 10""";
    try (Database graph = new Database(Path.of(data, "cn15k", "facts.tsv.gz").toString());
        Statement statement = graph.connection.createStatement()) {
      assertThat(graph.rows("EXPLAIN ANALYZE " + sql), containsString("answers: 58109"));
      ResultSet rows = statement.executeQuery(sql);
      double[] best = new double[10];
      for (int i = 0; rows.next(); i++) {
        best[i] = rows.getDouble(3);
      }
      assertThat(best[0], closeTo(0.994542186349505, 1e-12));
      assertThat(best[9], closeTo(0.968737314579967, 1e-12));
      assertThat(statement.getWarnings(), nullValue());
    }
  }
}
