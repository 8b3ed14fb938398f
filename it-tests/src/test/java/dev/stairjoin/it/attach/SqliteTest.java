package dev.stairjoin.it.attach;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends AttachContract {
  @BeforeAll
  void start(@TempDir Path folder) throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("attached.db");
    Client database = new Client(DriverManager.getConnection(url));
    load(
        database.run("PRAGMA journal_mode = WAL", "PRAGMA synchronous = OFF"),
        "ATTACH '" + url + "' AS db");
  }

  @Test
  void textInANumericColumnIsAnError() throws SQLException {
    theirs.run("CREATE TABLE loose (n INT)", "INSERT INTO loose VALUES ('many')");
    assertThat(
        ours.error("SELECT n FROM db.loose"), containsString("n of table db.loose holds many"));
  }

  @Test
  void closingEarlyFreesTheFile() throws SQLException {
    ours.open(SORTED).close();
    ours.rows("SELECT id FROM db.r LIMIT 1");
    theirs.run("CREATE TABLE later (n INT)");
    assertThat(theirs.rows("PRAGMA wal_checkpoint(TRUNCATE)").get(0), is("0|0|0"));
  }

  @Test
  void aMistypedPathMakesNoFile(@TempDir Path folder) {
    Path absent = folder.resolve("absent.db");
    assertThat(
        ours.error("ATTACH 'jdbc:sqlite:" + absent + "' AS x"), containsString("Cannot connect"));
    assertThat(Files.exists(absent), is(false));
  }
}
