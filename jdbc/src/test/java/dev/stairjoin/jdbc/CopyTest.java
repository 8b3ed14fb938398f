package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends FileFixture {
  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "csv.gz", "tsv.gz", "parquet"})
  void readsBackWhatItWrote(String extension) throws Exception {
    run("CREATE TABLE t (n BIGINT, x DOUBLE, s VARCHAR, b BOOLEAN, d DATE, ts TIMESTAMP)");
    run(
        """
        INSERT INTO t VALUES (1, 1.234e0, '', true, '1999-12-31', '2024-01-31 10:30:05.123'),
          (-2, 1e-300, NULL, false, NULL, NULL), (3, NULL, '  ', NULL, '0001-01-01', NULL),
          (4, 0.1e0, 'a,"b"\t\r\né😀', NULL, NULL, NULL), (5, 2e0, 'NULL', NULL, NULL, NULL),
          (6, 1e22, '=1+1', NULL, NULL, NULL)""");
    try (Statement statement = database.connection.createStatement()) {
      assertThat(
          statement.executeUpdate(expand("COPY (TABLE t) TO '~/out." + extension + "'")), is(6));
    }
    String rows = rows("TABLE t");
    String types = rows("DESCRIBE t");
    assertThat(
        duck("SELECT COUNT(*), SUM(n), MAX(d), MAX(ts) FROM '~/out." + extension + "'"),
        is("6,17,1999-12-31,2024-01-31 10:30:05.123"));
    reopen("t=~/out." + extension);
    assertThat(rows("TABLE t"), is(rows));
    assertThat(rows("DESCRIBE t"), is(types));
  }

  @Test
  void keepsALoneColumnWhole() throws Exception {
    run("COPY (SELECT * FROM (VALUES 'a;b', '1;2', '3;4') AS t (s)) TO '~/t.csv'");
    assertThat(rows("SELECT s FROM READ_CSV('~/t.csv')"), is("a;b; 1;2; 3;4"));
  }

  @Test
  void keepsDecimalsAndTimesInParquet() throws Exception {
    run(
        "COPY (SELECT -1.25 AS a, -12345678901234567890.5 AS a, TIME '10:30:05' AS t, x'01ff' AS b) TO '~/t.parquet'");
    assertThat(
        duck("SELECT COLUMNS(*)::VARCHAR FROM '~/t.parquet'"),
        is("-1.25,-12345678901234567890.5,10:30:05,01ff"));
  }

  @Test
  void writesRankedRowsWithParametersAndOptions() throws Exception {
    write("r.csv", "k,conf\n1,0.25\n2,0.5\n");
    try (PreparedStatement copy =
        database.connection.prepareStatement(
            expand(
                "copy (SELECT k AS copy, CONF() FROM READ_CSV('~/r.csv') TOP-K ?) to '~/r.csv' (separator => ';', header => false);"))) {
      copy.setInt(1, 1);
      assertThat(copy.executeUpdate(), is(1));
    }
    assertThat(read("r.csv"), is("2;0.5\n"));
  }

  @Test
  void warnsOfFormulasOrEscapesThem() throws Exception {
    String copy = "COPY (SELECT '=1+1' AS \"@a\", -1 AS b) TO '~/t.csv'";
    assertThat(warnings(copy), containsString("escape_formulas => true"));
    assertThat(read("t.csv"), is("@a,b\n=1+1,-1\n"));
    assertThat(warnings(copy + " (escape_formulas => true)"), is(""));
    assertThat(read("t.csv"), is("'@a,b\n'=1+1,-1\n"));
  }

  @Test
  void saysHowToReadBackRowsOfOnlyNulls() throws Exception {
    assertThat(
        warnings("COPY (VALUES NULL, 1, NULL) TO '~/t.csv'"), containsString("keep_blank_rows"));
    run("COPY (VALUES (1, 2), (NULL, NULL)) TO '~/u.csv'");
    assertThat(
        rows("SELECT * FROM READ_CSV('~/t.csv', keep_blank_rows => true)"), is("null; 1; null"));
    assertThat(
        rows("SELECT * FROM READ_CSV('~/u.csv', keep_blank_rows => true)"), is("1,2; null,null"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.parquet"})
  void leavesTheOldFileAfterAFailure(String name) throws Exception {
    write(name, "old");
    assertThat(
        error("COPY (SELECT 1 / n FROM (VALUES 1, 0) AS t (n)) TO '~/" + name + "'"),
        is("Division by zero"));
    assertThat(read(name), is("old"));
    assertThat(files(), is(List.of(name)));
  }

  @Test
  void leavesTheOldFileAfterACancel() throws Exception {
    write("n.csv", "n\n" + "1\n".repeat(2000));
    write("t.csv", "old");
    reopen("~/n.csv");
    try (Statement statement = database.connection.createStatement()) {
      String copy = expand("COPY (SELECT a.n FROM n a, n b, n c) TO '~/t.csv'");
      CompletableFuture<SQLException> failure =
          CompletableFuture.supplyAsync(
              () -> assertThrows(SQLException.class, () -> statement.execute(copy)));
      while (files().size() == 2 && !failure.isDone()) {
        Thread.sleep(1);
      }
      statement.cancel();
      assertThat(failure.get().getMessage(), containsString("cancel"));
    }
    assertThat(read("t.csv"), is("old"));
    assertThat(files(), is(List.of("n.csv", "t.csv")));
  }

  @Test
  void keepsTheLinkAndThePermissionsOfTheTarget() throws Exception {
    write("t.csv", "old");
    Files.setPosixFilePermissions(
        folder.resolve("t.csv"), PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(folder.resolve("link.csv"), folder.resolve("t.csv"));
    run("COPY (SELECT 1 AS a) TO '~/link.csv'");
    assertThat(read("t.csv"), is("a\n1\n"));
    assertThat(
        PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("t.csv"))),
        is("rw-------"));
  }

  @Test
  void refusesWhatItCannotWrite() throws Exception {
    assertThat(error("COPY (VALUES 1) TO '~/t.xlsx'"), containsString("must end in .csv"));
    assertThat(
        error("COPY (VALUES 1) TO '~/no/t.csv'"),
        is("Cannot write ~/no/t.csv: its folder does not exist"));
    assertThat(
        error("COPY (VALUES 1) TO '~/t.csv' (compression => 'zstd')"),
        containsString("no option 'compression'"));
    assertThat(error("COPY (SELECT ARRAY[1] AS a) TO '~/t.csv'"), containsString("Column 'a'"));
    assertThat(error("COPY t TO '~/t.csv'"), containsString("expected \"(\""));
    assertThat(files(), is(List.of()));
  }
}
