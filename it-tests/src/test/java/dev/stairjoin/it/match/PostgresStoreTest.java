package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.bench.engine.PostgresServer;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.it.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PostgresStoreTest extends StoreContract {
  private static PostgresServer server;
  private static int stores;

  @BeforeAll
  static void start() throws IOException {
    server = Postgres.startOrSkip("a review store in PostgreSQL");
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static void administer(String sql) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  String newStore() throws SQLException {
    String schema = "store" + stores++;
    administer("CREATE SCHEMA %s CREATE TABLE records (unrelated INT)".formatted(schema));
    return "%s?user=%s&password=%s&currentSchema=%s"
        .formatted(server.url(), PostgresServer.USER, server.password(), schema);
  }

  @Override
  Connection connect(String store) throws SQLException {
    return DriverManager.getConnection(store);
  }

  @Test
  void noMessageShowsThePassword() throws Exception {
    String secret = "not-the-password";
    String url = server.url();
    for (String store :
        List.of(
            url + "?user=stairjoin&password=" + secret,
            url + "?user=stairjoin&sslmode=odd&password=" + secret,
            url + "?password=%zz" + secret,
            url + ";password=" + secret,
            url + "&password=" + secret,
            url + " password=" + secret,
            url.replace("//", "//ann:" + secret + "@"),
            url.replace("jdbc:", "").replace("//", "//ann:" + secret + "@"),
            url.replace("postgresql", "other") + "?password=" + secret)) {
      for (Cli run :
          List.of(
              Cli.run("match", Cli.HOTELS.resolve("alpha.csv"), "--store", store, "--verbose"),
              Cli.run("review", "--store", store, "--reviewers", "ann", "--verbose"),
              Cli.run(store, "-c", "SHOW TABLES", "--verbose"))) {
        assertThat(run.status(), greaterThan(0));
        assertThat(run.err(), not(containsString(secret)));
      }
    }
    String misplaced = url + "?password=" + secret;
    for (String command : List.of("match", "review")) {
      assertThat(Cli.fail(2, command, "--store", "s.db", misplaced), not(containsString(secret)));
    }
    String tables = Cli.succeed(db.unsurePairs(1).name, "-c", "SHOW TABLES").out();
    assertThat(tables, allOf(containsString(url), not(containsString(server.password()))));
  }

  @Test
  void aSchemaWithoutAStoreIsRefused() throws Exception {
    assertThat(Cli.fail(2, newStore(), "-c", "SHOW TABLES"), containsString("holds no store"));
  }

  @Test
  void aLostConnectionFailsOneTransaction() throws Exception {
    String task = db.unsurePairs(1).require(1, 1).post(null).get(0).task();
    administer(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
            + " WHERE application_name = 'stairjoin'");
    assertThrows(StairjoinException.class, () -> db.vote(task, "ann same"));
    db.vote(task, "ann same");
    assertThat(db.rows(PAIRS), contains("a0 b0 merged"));
  }
}
