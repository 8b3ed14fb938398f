package dev.stairjoin.it.attach;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.stairjoin.bench.engine.PostgresServer;
import dev.stairjoin.it.Postgres;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class PostgresTest extends AttachContract {
  private static final String SESSIONS =
      " FROM pg_stat_activity WHERE application_name = 'stairjoin'";

  private PostgresServer server;

  @BeforeAll
  void start() throws Exception {
    server = Postgres.startOrSkip("ATTACH on PostgreSQL");
    load(new Client(server.connect()), server.attachAs("db"));
    theirs.run(
        "ANALYZE",
        "CREATE VIEW slow AS SELECT id, conf FROM r WHERE id > 0 OR pg_sleep(600) IS NULL",
        """
        CREATE TABLE odd (id int, x float8, f real, n numeric, d numeric(6, 3), t text COLLATE "und-x-icu",
          c char(3), b boolean, day date, at timestamp);
        INSERT INTO odd VALUES
          (1, 'NaN', 0.7, 0.1, 0.5, 'a', 'a', true, '2020-01-01', '2020-01-01 00:00:00.0005'),
          (2, '-0', 0.5, 0.10000000000000000001, 1.25, 'B', 'B', false, '2020-01-02', '2020-01-02'),
          (3, 'Infinity', 'NaN', 3, -1, 'a ', 'a ', NULL, '1500-01-01', '2019-12-31'),
          (4, 0.7, NULL, NULL, NULL, '', NULL, true, NULL, NULL), (5, NULL, 0, 0, 0, NULL, '', false, NULL, NULL)""");
    ours.run("CREATE TABLE odd AS SELECT * FROM db.odd");
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @AfterEach
  void noTransactionStaysOpen() throws Exception {
    await("state <> 'idle'", 0);
  }

  /** Waits until so many of our sessions on the server meet a condition. */
  private void await(String condition, int count) throws Exception {
    String sql = "SELECT count(*)" + SESSIONS + " AND " + condition;
    for (int i = 0; i < 1500 && !theirs.rows(sql).equals(List.of("" + count)); i++) {
      Thread.sleep(10);
    }
    assertThat(condition, theirs.rows(sql), contains("" + count));
  }

  /** The oracle here is a local copy, since PostgreSQL means something else by some of these. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "x > 0.5",
        "x <> 0.7",
        "x = 0",
        "NOT (x > 0.5)",
        "x < CAST('NaN' AS DOUBLE) OR id = 2",
        "f >= 0.7",
        "f < 0.7",
        "f = CAST(0.7 AS REAL)",
        "n <= 0.1",
        "d >= 0.4999 AND id > 1.5",
        "t < 'a'",
        "t = 'a ' OR t = ''",
        "c = 'a  '",
        "NOT b",
        "b IS NOT TRUE",
        "\"day\" < DATE '1500-01-02'",
        "\"at\" = TIMESTAMP '2020-01-01 00:00:00'",
        "\"at\" >= TIMESTAMP '2020-01-01 00:00:00'"
      })
  void aPushedFilterKeepsItsMeaning(String filter) throws SQLException {
    String sql = "SELECT id FROM db.odd WHERE " + filter + " ORDER BY id";
    assertThat(ours.rows(sql), is(ours.rows(sql.replace("db.", ""))));
  }

  @Test
  void notANumberKeepsItsPlace() throws SQLException {
    String sql = "SELECT a.id, b.id FROM db.odd a, db.odd b ORDER BY a.x + b.f DESC, 1, 2 LIMIT 12";
    assertThat(ours.rows(sql), is(ours.rows(sql.replace("db.", ""))));
    theirs.run("CREATE VIEW unsure AS SELECT f AS conf FROM odd");
    assertThat(ours.error("SELECT * FROM db.unsure TOP-K 1"), containsString("Confidence NaN"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"real", "numeric", "numeric(12, 11)"})
  void anyNumericConfidenceIsReadBestFirst(String type) throws SQLException {
    theirs.run(
        "DROP TABLE IF EXISTS typed",
        "CREATE TABLE typed AS SELECT id, k, conf::" + type + " AS conf FROM s");
    String sql = "SELECT r.id, t.id FROM db.r r JOIN db.typed t ON r.k = t.k";
    assertThat(
        ours.sortedRows(sql + " CONFIDENCE THRESHOLD 0.9375"),
        is(theirs.sortedRows(sql.replace("db.", "") + " WHERE r.conf * t.conf >= 0.9375")));
    assertThat(ours.fetched(sql + " CONFIDENCE THRESHOLD 0.984375"), lessThan(200));
  }

  @Test
  void readsTheUsualTypes() throws SQLException {
    theirs.run(
        "CREATE SCHEMA other; CREATE TYPE mood AS ENUM ('ok')",
        """
        CREATE TABLE other.kinds AS SELECT 1::int2 a, 9007199254740993::int8 b, 0.5::real c, 1.50::numeric d,
          12.345::numeric(30, 3) e, true f, 'é😀' g, date '1500-03-01' h, time '01:02:03.456' i,
          timestamp '2020-01-02 03:04:05.678' j, timestamptz '2020-01-02 03:04:05+02' l,
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid m, '{"a": 1}'::jsonb n, ARRAY[1, 2] o,
          'ok'::mood p, '\\x01ff'::bytea q, interval '1 day' u, B'101' v, 1.5::money w""",
        "CREATE TABLE other.unfit AS SELECT 12345678901234567890123::numeric n, date 'infinity' d");
    assertThat(
        ours.rows("SELECT * FROM db.other.kinds"),
        contains(
            "1|9007199254740993|0.5|1.5|12.345|true|é😀|1500-03-01|01:02:03.456|2020-01-02 03:04:05.678"
                + "|2020-01-02 01:04:05|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|{\"a\": 1}|{1,2}|ok|\\x01ff|1 day|101|$1.50"));
    assertThat(ours.rows("SHOW TABLES"), hasItem("db.other.kinds|attached table|null"));
    assertThat(ours.error("SELECT n FROM db.other.unfit"), containsString("does not fit DOUBLE"));
    assertThat(ours.error("SELECT d FROM db.other.unfit"), containsString("holds infinity"));
  }

  @Test
  void equalRowsOfDifferentPartitionsAreDifferentEvents() throws SQLException {
    theirs.run(
        """
        CREATE TABLE parts (p int, conf float8) PARTITION BY LIST (p);
        CREATE TABLE part1 PARTITION OF parts FOR VALUES IN (1);
        CREATE TABLE part2 PARTITION OF parts FOR VALUES IN (2);
        INSERT INTO parts VALUES (1, 0.5), (2, 0.5)""");
    assertThat(
        ours.rows("SELECT CONF() FROM db.parts a, db.public.parts b ORDER BY CONF"),
        contains("0.5", "0.5", "0.25", "0.25"));
  }

  @Test
  void closingEarlyOrFailingEndsTheTransaction() throws Exception {
    ResultSet rows = ours.open(SORTED);
    await("state = 'idle in transaction'", 1);
    rows.close();
    await("state <> 'idle'", 0);
    assertThat(ours.error("SELECT SUM(1 / (id - 4000)) FROM db.r"), is("Division by zero"));
  }

  @Test
  void aDroppedConnectionIsAnErrorAndTheNextStatementReconnects() throws Exception {
    try (ResultSet rows = ours.open(SORTED)) {
      theirs.run("SELECT pg_terminate_backend(pid)" + SESSIONS);
      await("true", 0);
      assertThat(
          assertThrows(SQLException.class, () -> Client.rest(rows)).getMessage(),
          containsString("Lost the connection to database 'db'"));
    }
    assertThat(ours.rows(SORTED + " LIMIT 3"), is(expected(SORTED + " LIMIT 3")));
  }

  @Test
  void aBackendThatDiesInAFetchIsAnError() throws Exception {
    try (Statement statement = ours.connection().createStatement()) {
      FutureTask<SQLException> run = startWaiting(statement);
      theirs.run("SELECT pg_terminate_backend(pid)" + SESSIONS);
      assertThat(run.get().getMessage(), containsString("Lost the connection to database 'db'"));
    }
  }

  /** Starts a query that is to fail, and returns once the server is at work on it. */
  private FutureTask<SQLException> startWaiting(Statement statement) throws Exception {
    FutureTask<SQLException> run =
        new FutureTask<>(
            () ->
                assertThrows(
                    SQLException.class,
                    () -> Client.rest(statement.executeQuery("SELECT * FROM db.slow"))));
    new Thread(run).start();
    await("wait_event = 'PgSleep'", 1);
    return run;
  }

  @Test
  void cancelAndTimeoutReachTheServer() throws Exception {
    try (Statement statement = ours.connection().createStatement()) {
      FutureTask<SQLException> run = startWaiting(statement);
      statement.cancel();
      assertThat(run.get().getMessage(), containsString("cancelled"));
    }
    try (Statement statement = ours.connection().createStatement()) {
      statement.setQueryTimeout(1);
      assertThrows(
          SQLTimeoutException.class,
          () -> Client.rest(statement.executeQuery("SELECT * FROM db.slow ORDER BY CONF")));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ATTACH 'URL' AS x USER 'stairjoin' PASSWORD 'hunter2'",
        "ATTACH 'URL?user=stairjoin&password=hunter2' AS x",
        "ATTACH 'URL?password=hunter2&sslmode=hunter2' AS x",
        "ATTACH 'URL' AS x PASSWORD hunter2",
        "ATTACH 'URL' AS x PASSWORD 'a'hunter2'",
        "ATACH 'jdbc:none:;password=hunter2' AS x",
        "ATTACH 'jdbc:none:;password=hunter2' AS x",
        "ATTACH 'password=hunter2' AS x"
      })
  void noErrorHoldsThePassword(String sql) {
    SQLException error =
        assertThrows(SQLException.class, () -> ours.run(sql.replace("URL", server.url())));
    assertThat(
        Throwables.getStackTraceAsString(error),
        allOf(not(containsString("hunter2")), not(containsString("internal error"))));
  }

  @Test
  void noPlanHoldsThePassword() throws SQLException {
    String url = server.url() + "?user=stairjoin&password=" + server.password();
    try (Client client = Client.stairjoin("ATTACH '" + url + "' AS db")) {
      assertThat(
          client.analyze(SORTED + " LIMIT 1") + client.rows("SHOW TABLES"),
          allOf(containsString("AttachedScan"), not(containsString(server.password()))));
    }
  }
}
