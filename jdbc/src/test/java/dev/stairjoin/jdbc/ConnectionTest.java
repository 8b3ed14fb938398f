package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest {
  private static final String ENDLESS =
      "SELECT COUNT(*) FROM n a, n b, n c, n d WHERE (a.i + b.i + c.i + d.i) % 7 = 9";

  @TempDir Path folder;

  @Test
  void namesSeveralFilesAndLoadsThemOnlyWhenUsed() throws Exception {
    Path good = Files.writeString(folder.resolve("a;b.csv"), "x\n1\n");
    Path ragged = Files.writeString(folder.resolve("bad.csv"), "x,y\n1,2\n1,2,3\n");
    String url = ConnectionUrl.of(List.of("good=" + good, ragged.toString()));
    try (Database db = new Database(url.substring(ConnectionUrl.PREFIX.length()))) {
      assertThat(db.rows("SELECT x FROM GOOD"), is("1"));
      assertThat(db.rows("WITH bad AS (SELECT 2 AS x) SELECT x FROM bad"), is("2"));
      assertThat(db.error("SELECT * FROM good, bad"), containsString("bad.csv"));
      assertThat(db.error("INSERT INTO good VALUES (2)"), containsString("CREATE TABLE t AS"));
    }
  }

  @Test
  void readsAChangedFileAgain() throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "x\n1\n");
    try (Database db = new Database(folder.toString())) {
      db.run("CREATE VIEW v AS SELECT COUNT(*) FROM t");
      PreparedStatement prepared = db.connection.prepareStatement("SELECT * FROM t");
      assertThat(db.rows("SELECT * FROM v") + db.rows("SELECT * FROM t LIMIT 5"), is("11"));
      Files.writeString(file, "x,y\na,2\nb,3\n");
      assertThat(db.rows("SELECT * FROM v"), is("2"));
      assertThat(db.rows("SELECT * FROM t LIMIT 6"), is("a,2; b,3"));
      assertThat(Database.text(prepared.executeQuery()), is("a,2; b,3"));
      Files.delete(file);
      assertThat(db.error("SELECT * FROM t LIMIT 6"), containsString("no such file"));
    }
  }

  @Test
  void passesOnTheLoadersWarningsOnce() throws Exception {
    Files.writeString(folder.resolve("t.csv"), "x\n" + "1\n".repeat(200) + "oops\n");
    try (Database db = new Database(folder.toString());
        Statement statement = db.connection.createStatement()) {
      statement.execute("SELECT * FROM t");
      assertThat(statement.getWarnings().getMessage(), containsString("oops"));
      statement.execute("SELECT * FROM t");
      assertThat(statement.getWarnings(), nullValue());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        ";model=inline:{} # model",
        ";rewrite=perhaps # perhaps",
        ";rewrite # property=value",
        "no-such.csv # no-such.csv"
      })
  void refusesABadUrl(String suffix, String expected) {
    assertThat(
        assertThrows(SQLException.class, () -> new Database(suffix)).getMessage(),
        containsString(expected));
  }

  @Test
  void ignoresUserAndPassword() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:stairjoin:;rewrite=false;", "a", "b")) {
      assertThat(connection.getMetaData().getDatabaseProductName(), is("Stairjoin"));
    }
  }

  @Test
  void servesATableBrowser() throws Exception {
    Files.writeString(folder.resolve("a_b.csv"), "id,name\n1,x\n");
    try (Database db = new Database(folder.toString())) {
      db.run("CREATE TABLE axb (d DECIMAL(5, 2) NOT NULL)", "CREATE VIEW a AS SELECT d FROM axb");
      DatabaseMetaData meta = db.connection.getMetaData();
      assertThat(
          Database.text(meta.getTables(null, null, "%", null), "TABLE_NAME", "TABLE_TYPE"),
          is("a_b,TABLE; axb,TABLE; a,VIEW"));
      assertThat(
          Database.text(meta.getTables("", "", "A%", new String[] {"VIEW"}), "TABLE_NAME"),
          is("a"));
      assertThat(
          Database.text(meta.getColumns(null, null, "a\\_b", null), "COLUMN_NAME", "TYPE_NAME"),
          is("id,BIGINT; name,VARCHAR"));
      assertThat(
          Database.text(
              meta.getColumns(null, null, "axb", "%"),
              "COLUMN_SIZE",
              "DECIMAL_DIGITS",
              "IS_NULLABLE"),
          is("5,2,NO"));
      assertThat(Database.text(meta.getTypeInfo(), "TYPE_NAME"), containsString("DOUBLE"));
      assertThat(Database.text(meta.getTableTypes()), is("TABLE; VIEW"));
      assertThat(Database.text(meta.getPrimaryKeys(null, null, "axb")), is(""));
      assertThat(meta.getSQLKeywords(), containsString("LIMIT"));
      Files.delete(folder.resolve("a_b.csv"));
      assertThrows(SQLException.class, () -> meta.getColumns(null, null, "%", "%"));
    }
  }

  @Test
  void limitsRowsAndChecksGetters() throws SQLException {
    try (Database db = new Database("");
        Statement statement = db.connection.createStatement()) {
      statement.setMaxRows(1);
      ResultSet rows =
          statement.executeQuery("VALUES (3000000000, CAST(NULL AS DOUBLE), 'x'), (1, 1, 'y')");
      assertThrows(SQLException.class, () -> rows.getLong(1));
      assertThat(rows.next(), is(true));
      assertThat(rows.getLong(1), is(3_000_000_000L));
      assertThrows(SQLException.class, () -> rows.getInt(1));
      assertThat(rows.getDouble(2), is(0.0));
      assertThat(rows.wasNull(), is(true));
      assertThrows(SQLException.class, () -> rows.getDouble(3));
      assertThrows(SQLException.class, () -> rows.getString(4));
      assertThat(rows.next(), is(false));
    }
  }

  @Test
  @Timeout(60)
  void timesOutAndRunsAgain() throws Exception {
    try (Database db = numbers();
        Statement statement = db.connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThrows(SQLTimeoutException.class, () -> statement.executeQuery(ENDLESS));
      statement.setQueryTimeout(0);
      assertThat(Database.text(statement.executeQuery("SELECT COUNT(*) FROM n")), is("1000"));
    }
  }

  @Test
  @Timeout(60)
  void cancelsFromAnotherThread() throws Exception {
    try (Database db = numbers();
        PreparedStatement statement = db.connection.prepareStatement(ENDLESS)) {
      CompletableFuture<SQLException> failure =
          CompletableFuture.supplyAsync(() -> assertThrows(SQLException.class, statement::execute));
      while (!failure.isDone()) {
        statement.cancel();
        Thread.sleep(10);
      }
      assertThat(failure.get().getMessage(), is("The statement was cancelled"));
    }
  }

  @Test
  void closesWhatItHolds() throws Exception {
    Database db = numbers();
    Statement statement = db.connection.createStatement();
    ResultSet rows = statement.executeQuery("SELECT * FROM n");
    StairjoinConnection connection = db.connection.unwrap(StairjoinConnection.class);
    db.close();
    assertThat(statement.isClosed() && rows.isClosed(), is(true));
    assertThat(connection.session().catalog().entries(), is(List.of()));
  }

  private Database numbers() throws Exception {
    StringJoiner lines = new StringJoiner("\n", "i\n", "\n");
    for (int i = 0; i < 1000; i++) {
      lines.add(Integer.toString(i));
    }
    return new Database(Files.writeString(folder.resolve("n.csv"), lines.toString()).toString());
  }
}
