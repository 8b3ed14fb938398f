package dev.stairjoin.text.sql;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SourcesTest extends SqlTest {
  private static String names(Object source) {
    return "SELECT name, document FROM " + call(source, "pattern => '^Minister (?<name>[^\\n]+)'");
  }

  @Test
  void aFolderIsReadAsItIsNowHoweverItsFilesWereSaved() throws Exception {
    Path letters = Files.createDirectories(folder.resolve("letters/old")).getParent();
    Path file = Files.writeString(letters.resolve("a.TXT"), "\uFEFFMinister Zoë\r\nBye");
    Files.writeString(letters.resolve("old/b"), "Minister Bo");
    Files.write(letters.resolve(".hidden"), new byte[] {-1});
    Files.createSymbolicLink(letters.resolve("old/loop"), letters);
    assertThat(rows(names(letters)), contains("Zoë a.TXT", "Bo old/b"));

    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, "\uFEFFMinister Joë\r\nBye"), time);
    assertThat(rows(names(letters)), contains("Joë a.TXT", "Bo old/b"));

    Files.write(letters.resolve("logo.png"), new byte[] {-1});
    assertThat(error(names(letters)), containsString("logo.png: it is not UTF-8 text"));
    assertThat(rows(names(letters + "', files => '*.txt")), contains("Joë a.TXT"));
  }

  @Test
  void aPreparedStatementFollowsAFileUnderAView() throws Exception {
    Path file =
        Files.writeString(folder.resolve("t.csv"), "n,text\n1,Minister Ada\n2,Minister Bo\n");
    execute("CREATE VIEW v AS SELECT text FROM READ_CSV('" + file + "') WHERE n > 1");
    PreparedStatement prepared = connection.prepareStatement(names("v"));
    assertThat(rows(prepared.executeQuery()), contains("Bo 1"));
    Files.writeString(file, "n,text\n3,Rain\n4,Minister Cyril\n");
    assertThat(rows(prepared.executeQuery()), contains("Cyril 2"));
  }

  @Test
  void aLargeFileThatLoadsByColumnGivesItsText() throws Exception {
    Random random = new Random(1);
    String rows =
        IntStream.range(0, 40_000)
            .mapToObj(i -> new UUID(random.nextLong(), random.nextLong()) + ",x\n")
            .collect(joining());
    Path csv = Files.writeString(folder.resolve("t.csv"), "body,other\nMinister Ada,x\n" + rows);
    Path parquet = folder.resolve("t.parquet");
    execute("COPY (SELECT * FROM READ_CSV('" + csv + "')) TO '" + parquet + "'");
    for (Path file : List.of(csv, parquet)) {
      try (Connection opened = DriverManager.getConnection("jdbc:stairjoin:" + file)) {
        assertThat(
            rows(opened.createStatement().executeQuery(names("t', text_column => 'body"))),
            contains("Ada 1"));
      }
    }
  }

  @Test
  void anAttachedTableIsReadAsItIsNow() throws Exception {
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:text")) {
      h2.createStatement()
          .execute(
              "CREATE TABLE t (id DATE, body VARCHAR); INSERT INTO t VALUES (DATE '2020-01-02', 'Minister Ada')");
      execute("ATTACH 'jdbc:h2:mem:text' AS db");
      assertThat(rows(names("db.t")), contains("Ada 2020-01-02"));
      h2.createStatement().execute("UPDATE t SET body = 'Minister Bo'");
      assertThat(rows(names("db.t")), contains("Bo 2020-01-02"));
    }
  }

  @Test
  void theIndexIsReusedUntilTheSourceChanges() throws Exception {
    String query =
        "SELECT * FROM "
            + call("extractor => 'counting', recall => 0.5, strategy => 'set_expansion'");
    execute(
        "INSERT INTO docs VALUES "
            + String.join(",", Collections.nCopies(300, "(1, 'Minister Cy')")));
    assertThat(analyze(query), containsString("search index: built"));
    assertThat(analyze(query), containsString("search index: reused"));
    execute("INSERT INTO docs VALUES (80, 'Minister Di')");
    assertThat(analyze(query), containsString("search index: built"));
  }

  @Test
  void oneExtractionCanReadAnother() throws Exception {
    execute("CREATE VIEW snippets AS SELECT document AS id, snippet FROM " + MINISTERS);
    assertThat(rows(names("snippets")), containsInAnyOrder("Ada 10", "Bo 10", "Adam 30"));
    assertThat(
        assertThrows(
                SQLException.class,
                () -> execute("CREATE OR REPLACE VIEW snippets AS " + names("snippets")))
            .getMessage(),
        containsString("would refer to itself"));
  }

  @Test
  void aMissingSourceIsNamed() {
    assertThat(
        error(names("nowhere")), containsString("there is no table, view or folder 'nowhere'"));
  }

  @Test
  void withoutExternalAccessThereAreNoFoldersAndNoPrograms() throws Exception {
    configure("llm: {command: cat, version: 1, fields: name}");
    execute("CREATE VIEW v AS " + names(folder));
    PreparedStatement program =
        connection.prepareStatement("SELECT * FROM " + call("extractor => 'llm'"));
    execute("SET external_access = false");
    assertThat(error("SELECT * FROM v"), containsString("external_access is false"));
    assertThat(error(names("nowhere")), containsString("external_access is false"));
    assertThat(
        assertThrows(SQLException.class, program::executeQuery).getMessage(),
        containsString("external_access is false"));
    assertThat(rows("SELECT name FROM " + MINISTERS), hasSize(3));
  }
}
