package dev.stairjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private static final String VALUES =
      "SELECT * FROM (VALUES (1, 'a,\"b', 0.1e0 + 0.2e0), (20, '', CAST('NaN' AS DOUBLE)), (3, NULL, NULL)) t(id, \"naïve\", x)";

  @TempDir Path folder;

  private record Run(int status, String out, String err) {}

  private static Run run(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Test
  void runsTheExample() {
    String table =
        """
        witness | place          | car          | driver    |  conf
        --------+----------------+--------------+-----------+------
        Amara   | Harbour Road   | Volvo estate | Ingram    | 0.855
        Bruno   | Mill Lane      | Ford van     | Jansen    |  0.68
        Farid   | Mill Lane      | Skoda estate | Lindqvist | 0.585
        Chiyo   | Station Square | Volvo estate | Ingram    |  0.57
        Elif    | Canal Bridge   | Renault van  | Kowal     | 0.525
        """;
    assertThat(
        run("", "../examples/sightings", "-f", "../examples/sightings/top.sql"),
        is(new Run(0, table, "")));
  }

  @Test
  void printsATable() {
    assertThat(
        run(VALUES).out(),
        is(
            """
        id | naïve |    x
        ---+-------+-----
         1 | a,"b  |  0.3
        20 |       |  NaN
         3 | NULL  | NULL
        """));
  }

  @Test
  void printsCsv() {
    assertThat(
        run(VALUES, "--format", "csv").out(),
        is("id,naïve,x\n1,\"a,\"\"b\",0.30000000000000004\n20,\"\",NaN\n3,,\n"));
  }

  @Test
  void printsJson() {
    assertThat(
        run(VALUES + "; SELECT 1 AS a, TRUE AS a; SELECT 1 LIMIT 0", "--format", "json").out(),
        is(
            """
        [
        {"id":1,"naïve":"a,\\"b","x":0.30000000000000004},
        {"id":20,"naïve":"","x":"NaN"},
        {"id":3,"naïve":null,"x":null}
        ]
        [
        {"a":1,"a_2":true}
        ]
        []
        """));
  }

  @Test
  void keepsDataFromSteeringTheTerminal() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "s,n\n\"\033[2J\n日本\",1\n");
    assertThat(
        run("SELECT * FROM t", file.toString()).out(), endsWith("\\u001B[2J | 1\n日本      |  \n"));
    assertThat(
        run("SELECT CAST(s AS INT) FROM t", file.toString()).err(),
        allOf(containsString("[2J"), not(containsString("\033"))));
  }

  @Test
  void printsPastTheFirstPage() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "n\n" + "1\n".repeat(2000) + "12345\n");
    assertThat(
        run("SELECT * FROM t", file.toString()).out(),
        is("n\n-\n" + "1\n".repeat(2000) + "12345\n"));
  }

  @Test
  void stopsAtTheFirstFailureAndNamesItsPlaceInTheScript() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("s.sql"), "SELECT ';' AS a;\n-- x\n  SELECT nope;\nSELECT 2");
    Run run = run("", "-f", script.toString(), "--format", "csv");
    assertThat(run.status(), is(1));
    assertThat(run.out(), is("a\n\";\"\n"));
    assertThat(run.err(), startsWith("stairjoin: " + script + ": Error at line 3, column 10: "));
    assertThat(
        run("SELECT 1;\nSELECT 1 / 0").err().strip(),
        is("stairjoin: Statement at line 2, column 1: Division by zero"));
  }

  @Test
  void showsAStackTraceOnlyWhenVerbose() {
    assertThat(run("", "-c", "SELECT nope").err().lines().count(), is(1L));
    assertThat(run("", "-c", "SELECT nope", "--verbose").err(), containsString("at dev.stairjoin"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--nope", "--format xml", "-c", "-c 1 -f x", "-f no-such.sql", "no-such.csv"})
  void refusesWrongUsage(String args) {
    Run run = run("", args.split(" "));
    assertThat(List.of(run.status(), run.out(), run.err().lines().count()), contains(2, "", 1L));
  }

  @Test
  void showsHelpAndVersion() {
    assertThat(run("", "--help").out(), containsString("--format"));
    assertThat(run("", "--version").out(), startsWith("Stairjoin 0."));
  }

  @ParameterizedTest
  @CsvSource({
    "Broken pipe, table, 0",
    "Broken pipe, csv, 0",
    "Broken pipe, json, 0",
    "No space left on device, csv, 1"
  })
  void endsQuietlyOnlyOnAClosedPipe(String problem, String format, int status) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "n\n" + "1234567\n".repeat(50_000));
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(problem);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] args = {file.toString(), "-c", "SELECT * FROM t", "--format", format};
    assertThat(Main.run(args, new ByteArrayInputStream(new byte[0]), failing, err), is(status));
    assertThat(err.toString(UTF_8).contains(problem), is(status == 1));
  }
}
