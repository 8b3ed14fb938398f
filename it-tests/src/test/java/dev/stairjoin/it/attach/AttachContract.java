package dev.stairjoin.it.attach;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalToIgnoringCase;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every attached database. The oracle is the database's own answer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AttachContract {
  static final int ROWS = 5000;
  static final String PAIRS =
      "SELECT r.id, s.id, r.conf * s.conf AS c FROM db.r r JOIN db.s s ON r.k = s.k";
  static final String SORTED = PAIRS + " ORDER BY c DESC NULLS LAST, r.id, s.id";

  Client theirs;
  Client ours;
  String attach;

  /** Fills a database with r and s, whose confidences have ties and NULLs, and attaches it. */
  void load(Client database, String attachAsDb) throws SQLException {
    theirs = database;
    attach = attachAsDb;
    Random random = new Random(5);
    for (String table : List.of("r", "s")) {
      List<String> rows = new ArrayList<>();
      for (int id = 0; id < ROWS; id++) {
        rows.add(
            "(%s, %s, 'n%s', %s, %s)"
                .formatted(
                    id,
                    id % 97 == 0 ? null : random.nextInt(ROWS / 2),
                    random.nextInt(ROWS),
                    random.nextInt(200) - 50,
                    id % 500 == 1 ? null : random.nextInt(2049) / 2048.0));
      }
      theirs.run(
          "CREATE TABLE %s (id INT PRIMARY KEY, k INT, name VARCHAR(9), price INT, conf DOUBLE PRECISION)"
              .formatted(table),
          "INSERT INTO " + table + " VALUES " + String.join(", ", rows));
      for (String column : List.of("conf", "k", "name")) {
        theirs.run("CREATE INDEX %1$s_%2$s ON %1$s (%2$s)".formatted(table, column));
      }
    }
    ours = Client.stairjoin(attach);
  }

  @AfterAll
  void disconnect() throws SQLException {
    if (ours != null) {
      ours.close();
      theirs.close();
    }
  }

  List<String> expected(String sql) throws SQLException {
    return theirs.rows(sql.replace("db.", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SORTED + " LIMIT 25",
        SORTED,
        PAIRS + " ORDER BY c DESC NULLS FIRST, r.id, s.id LIMIT 90",
        PAIRS + " ORDER BY c ASC NULLS LAST, r.id, s.id LIMIT 25 OFFSET 5",
        PAIRS
            + " WHERE r.price BETWEEN 0 AND 9 AND (s.price IN (1, 2) OR s.id > 4000) AND s.name < 'n5' ORDER BY c DESC NULLS LAST, 1, 2 LIMIT 25",
        PAIRS + " WHERE r.conf * s.conf >= 0.875 ORDER BY 1, 2",
        PAIRS + " WHERE r.conf * s.conf < 0.001953125 ORDER BY 1, 2",
        "SELECT r.id, s.id, r.price - s.price AS c FROM db.r r JOIN db.s s ON r.k = s.k WHERE r.price - s.price >= 190 ORDER BY 1, 2",
        "SELECT r.id, s.id, r.price * s.price AS c FROM db.r r JOIN db.s s ON r.k = s.k ORDER BY c DESC, 1, 2 LIMIT 25",
        "SELECT r.id, s.id, ABS(r.price) + s.conf AS c FROM db.r r JOIN db.s s ON r.k = s.k ORDER BY c DESC NULLS LAST, 1, 2 LIMIT 25",
        "SELECT r.id, s.id, r.conf + COALESCE(s.conf, 0) AS c FROM db.r r LEFT JOIN db.s s ON r.k = s.k AND s.price > 0 ORDER BY c DESC NULLS LAST, 1, 2 NULLS LAST LIMIT 25",
        "SELECT id, conf FROM db.r WHERE k IS NULL ORDER BY conf DESC NULLS LAST, id LIMIT 5",
        "SELECT r.price, COUNT(*) FROM db.r r JOIN db.s s ON r.k = s.k WHERE s.price < 0 GROUP BY r.price ORDER BY 1"
      })
  void agreesWithTheDatabase(String sql) throws SQLException {
    assertThat(ours.rows(sql), allOf(is(expected(sql)), not(empty())));
  }

  /** The dictionary of a cursor's strings grows while a block is held. */
  @ParameterizedTest
  @ValueSource(strings = {"widening", "threshold1", "threshold2"})
  void everyAlgorithmJoinsOnText(String algorithm) throws SQLException {
    String pairs = PAIRS.replace(".k", ".name");
    try (Client client =
        Client.stairjoin(attach, "SET algorithm = '" + algorithm + "'", "SET block_rows = 200")) {
      for (String sql :
          List.of(
              pairs + " WHERE r.conf * s.conf >= 0.25 ORDER BY 1, 2",
              pairs + " ORDER BY c DESC NULLS LAST, 1, 2 LIMIT 900")) {
        assertThat(client.rows(sql), is(expected(sql)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"widening", "blocks"})
  void rowsPastTheMemoryLimitGiveTheSameAnswer(String algorithm) throws SQLException {
    try (Client client =
        Client.stairjoin(
            attach, "SET algorithm = '" + algorithm + "'", "SET memory_limit = '128KB'")) {
      for (String sql :
          List.of(
              SORTED.replace(".k", ".name") + " LIMIT 3000",
              SORTED.replace("r.conf *", "ABS(r.price) +") + " LIMIT 25")) {
        assertThat(client.rows(sql), is(expected(sql)));
      }
    }
  }

  @Test
  void mergesDerivations() throws SQLException {
    String from =
        " FROM db.r r JOIN db.s s ON r.k = s.k WHERE r.id < 300 AND r.conf > 0 AND s.conf > 0 AND s.conf < 1";
    List<String> byHand =
        expected(
            "SELECT r.id, CAST(ROUND(1e6 * r.conf * (1 - EXP(SUM(LN(1 - s.conf)))) + 0.01) AS INT)"
                + from
                + " GROUP BY r.id, r.conf ORDER BY 1");
    assertThat(
        ours.rows(
            "SELECT id, CAST(ROUND(1e6 * conf + 0.01) AS INT) FROM (SELECT DISTINCT r.id, CONF()"
                + from
                + ") ORDER BY 1"),
        is(byHand));
    assertThat(ours.rows("SELECT COUNT(*) FROM db.r"), contains(String.valueOf(ROWS)));
  }

  @Test
  void fetchesOnlyWhatCanQualify() throws SQLException {
    assertThat(ours.fetched(SORTED + " LIMIT 5"), allOf(greaterThan(0), lessThan(ROWS / 8)));
    assertThat(ours.fetched(SORTED + " LIMIT 200"), lessThan(ROWS / 2));
    String selfJoin = "SELECT a.id FROM db.r a JOIN db.r b ON a.k = b.id TOP-K 5";
    assertThat(ours.fetched(selfJoin), lessThan(ROWS / 3));
    String floored =
        """
        SELECT id FROM r WHERE conf * (SELECT MAX(conf) FROM s) >= 0.984375 UNION ALL
        SELECT id FROM s WHERE conf * (SELECT MAX(conf) FROM r) >= 0.984375""";
    assertThat(
        ours.fetched(PAIRS + " WHERE r.conf * s.conf >= 0.984375"), is(expected(floored).size()));
    for (String filter : List.of("price = 7", "name = 'n7' OR conf < 0.01", "k IS NULL")) {
      String sql = "SELECT id FROM db.r WHERE " + filter;
      assertThat(filter, ours.fetched(sql), is(expected(sql).size()));
      assertThat(filter, ours.fetched(sql + " TOP-K 100"), is(expected(sql).size()));
    }
    assertThat(
        ours.analyze(SORTED + " LIMIT 5").toLowerCase(Locale.ROOT), not(containsString("price")));
  }

  @Test
  void aRowJoinedWithItselfCountsOnce() throws SQLException {
    String from = " FROM db.r a JOIN db.r b ON a.k = b.k";
    assertThat(
        ours.rows("SELECT a.id, b.id, CONF()" + from + " ORDER BY CONF, a.id, b.id LIMIT 300"),
        is(
            expected(
                "SELECT a.id, b.id, CASE WHEN a.id = b.id THEN a.conf ELSE a.conf * b.conf END AS c"
                    + from
                    + " ORDER BY c DESC NULLS LAST, 1, 2 LIMIT 300")));
  }

  @Test
  void aSelfJoinWithNoRowIdentityIsRefused() throws SQLException {
    theirs.run("CREATE VIEW nameless AS SELECT k, conf FROM r");
    assertThat(ours.rows("SELECT CONF() FROM db.nameless TOP-K 1"), contains("1.0"));
    assertThat(
        ours.error("SELECT CONF() FROM db.nameless a JOIN db.nameless b ON a.k = b.k TOP-K 1"),
        containsString("identity"));
  }

  @Test
  void joinsWithAFile(@TempDir Path folder) throws Exception {
    List<String> lines = new ArrayList<>(List.of("id,k,conf"));
    expected("SELECT id, k, conf FROM s")
        .forEach(row -> lines.add(row.replace("null", "").replace('|', ',')));
    Files.write(folder.resolve("s.csv"), lines);
    try (Client client = new Client(DriverManager.getConnection("jdbc:stairjoin:" + folder))) {
      String sql = SORTED + " LIMIT 25";
      assertThat(client.run(attach).rows(sql.replace("db.s", "s")), is(expected(sql)));
    }
  }

  @Test
  void openResultsKeepTheirOwnSnapshots() throws SQLException {
    List<String> before = expected(SORTED);
    try (ResultSet old = ours.open(SORTED)) {
      theirs.run("UPDATE s SET conf = 1 - conf");
      try (ResultSet fresh = ours.open(SORTED)) {
        assertThat(Client.rest(old), is(before));
        assertThat(Client.rest(fresh), allOf(is(expected(SORTED)), not(before)));
      } finally {
        theirs.run("UPDATE s SET conf = 1 - conf");
      }
    }
  }

  @Test
  void aTableThatIsReadLateIsInTheSameSnapshot() throws SQLException {
    try (ResultSet rows = ours.open("SELECT id FROM db.r UNION ALL SELECT id FROM db.s")) {
      theirs.run("INSERT INTO s (id) VALUES (-1)");
      assertThat(Client.rest(rows).size(), is(2 * ROWS));
    } finally {
      theirs.run("DELETE FROM s WHERE id = -1");
    }
  }

  @Test
  void otherPlansReadAttachedTablesToo() throws SQLException {
    try (Client naive = Client.stairjoin(attach, "SET rewrite = false")) {
      for (String sql :
          List.of(
              "SELECT r.id, s.id, CONF() FROM db.r r JOIN db.r s ON r.k = s.k CONFIDENCE THRESHOLD 0.9",
              "SELECT DISTINCT price, CONF() FROM db.r WHERE id < 300 CONFIDENCE THRESHOLD 0.9")) {
        assertThat(naive.sortedRows(sql), allOf(is(ours.sortedRows(sql)), not(empty())));
      }
    }
    String correlated =
        "SELECT id, (SELECT MAX(s.id) FROM db.s s WHERE s.k < r.k) FROM db.r r WHERE id < 4 ORDER BY id";
    assertThat(ours.rows(correlated), is(expected(correlated)));
  }

  @Test
  void namesAndValuesStayText() throws SQLException {
    theirs.run(
        "CREATE TABLE \"a \"\"b\"\"; ?\" (\"it's ?\" VARCHAR(20), conf DOUBLE PRECISION)",
        "INSERT INTO \"a \"\"b\"\"; ?\" VALUES ('x'' OR ''1''=''1', 0.5), ('x', 0.25)");
    try (PreparedStatement statement =
        ours.connection()
            .prepareStatement(
                "SELECT CONF() FROM db.\"a \"\"b\"\"; ?\" WHERE \"it's ?\" = ? TOP-K 5")) {
      statement.setString(1, "x' OR '1'='1");
      assertThat(Client.rest(statement.executeQuery()), contains("0.5"));
      statement.setString(1, "x\0");
      assertThat(Client.rest(statement.executeQuery()), empty());
    }
  }

  @Test
  void checksTheWholeConfidenceColumn() throws SQLException {
    theirs.run("CREATE TABLE wrong (id INT, conf DOUBLE PRECISION)");
    assertThat(ours.rows("SELECT id FROM db.wrong CONFIDENCE THRESHOLD 0.5"), empty());
    theirs.run("INSERT INTO wrong VALUES (1, 0.5), (2, -0.25)");
    assertThat(
        ours.error("SELECT id FROM db.wrong WHERE id = 1 TOP-K 1"),
        allOf(containsString("-0.25"), containsString("not between 0 and 1")));
  }

  @Test
  void aKeptPlanNoticesAnAlteredTable() throws SQLException {
    theirs.run("CREATE TABLE growing (a INT)", "INSERT INTO growing VALUES (1)");
    assertThat(ours.rows("SELECT * FROM db.growing"), contains("1"));
    theirs.run("ALTER TABLE growing ADD COLUMN b INT DEFAULT 2");
    assertThat(ours.rows("SELECT * FROM db.growing"), contains("1|2"));
  }

  @Test
  void tablesAreListedUntilDetached() throws SQLException {
    try (Client client = Client.stairjoin(attach, "CREATE VIEW v AS SELECT id FROM db.r")) {
      assertThat(
          client.rows("SHOW TABLES"), hasItem(equalToIgnoringCase("db.r|attached table|null")));
      assertThat(client.rows("DESCRIBE db.r").size(), is(5));
      var metadata = client.connection().getMetaData();
      assertThat(Client.rest(metadata.getCatalogs()), contains("db"));
      assertThat(Client.rest(metadata.getColumns("db", null, "r", "%")).size(), is(5));
      assertThat(client.rows("SELECT COUNT(*) FROM v"), contains("5000"));
      assertThat(client.error(attach), containsString("already in use"));
      assertThat(client.error("INSERT INTO db.r (id) VALUES (-1)"), containsString("read-only"));
      client.run("DETACH db");
      assertThat(client.error("SELECT COUNT(*) FROM v"), containsString("not found"));
      assertThat(client.error("DETACH db"), containsString("no database is attached"));
    }
  }
}
