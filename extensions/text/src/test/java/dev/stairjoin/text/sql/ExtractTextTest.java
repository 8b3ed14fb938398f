package dev.stairjoin.text.sql;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.jdbc.StairjoinConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The result of a call as a table. */
class ExtractTextTest extends SqlTest {
  private static final String COUNTING = call("extractor => 'Counting'");
  private static final String VISITS =
      call("pattern => '(?<name>\\w+) will visit (?<city>\\w+)', precision => 0.5");

  @Test
  void eachDocumentSupportsATupleOnce() throws Exception {
    assertThat(
        rows("SELECT * FROM " + MINISTERS + " ORDER BY CONF"),
        contains(
            "Ada 0.875 10 Minister Ada", "Bo 0.75 10 Minister Bo", "Adam 0.5 30 Minister Adam"));
  }

  @Test
  void aJoinOfExtractionsIsRanked() throws Exception {
    String query =
        "SELECT name, city, CONF() FROM %s m JOIN %s v USING (name) ".formatted(MINISTERS, VISITS);
    assertThat(rows(query + "TOP-K 1"), contains("Ada Rome 0.4375"));
    assertThat(rows(query + "CONFIDENCE THRESHOLD 0.3"), contains("Ada Rome 0.4375"));
    assertThat(
        analyze(query + "TOP-K 1"),
        allOf(
            containsString("EnumerableTopKJoin"),
            containsString("Join of EXTRACT_TEXT(1) and EXTRACT_TEXT(2):\n  recall: 1 (exact)")));
  }

  @Test
  void twoSpellingsOfACallAreOneTable() throws Exception {
    String respelled =
        "LATERAL TABLE(extract_text(RECALL => 1.0, extractor => 'COUNTING', source => 'Docs', text_column => 'BODY'))";
    assertThat(
        rows(
            "SELECT a.name, CONF() FROM %s a JOIN %s b ON a.name = b.name TOP-K 1"
                .formatted(COUNTING, respelled)),
        contains("Mx ADA 0.875"));
    assertThat(CountingService.CALLS.get(), is(5));
  }

  @Test
  void rowsMerge() throws Exception {
    assertThat(
        rows("SELECT DISTINCT document, CONF() FROM " + MINISTERS + " ORDER BY CONF"),
        contains("10 0.96875", "30 0.5"));
  }

  @Test
  void viewsAndCtesShareOneRunWhichNoLaterStatementReuses() throws Exception {
    execute("CREATE VIEW v AS SELECT name FROM " + COUNTING);
    assertThat(CountingService.CALLS.get(), is(0));
    String query =
        "WITH w AS (SELECT * FROM %s) SELECT COUNT(*) FROM v, w WHERE v.name IN (SELECT name FROM w)"
            .formatted(COUNTING);
    assertThat(rows(query), contains("9"));
    assertThat(CountingService.CALLS.get(), is(5));
    execute("INSERT INTO docs VALUES (80, 'Minister Cy')");
    assertThat(rows(query), contains("16"));
  }

  @Test
  void rowsCanBeStoredAndCopied() throws Exception {
    execute("CREATE TABLE kept AS SELECT * FROM " + MINISTERS);
    assertThat(rows("SELECT name FROM kept TOP-K 1"), contains("Ada"));
    Path file = folder.resolve("out.csv");
    execute("COPY (SELECT name, conf FROM " + MINISTERS + " TOP-K 1) TO '" + file + "'");
    assertThat(Files.readAllLines(file), contains("name,conf", "Ada,0.875"));
  }

  @Test
  void aPreparedStatementTakesParametersInTheCall() throws Exception {
    PreparedStatement prepared =
        connection.prepareStatement(
            "SELECT conf FROM %s WHERE name = ?"
                .formatted(
                    call(
                        "pattern => 'Minister ' || '(?<name>\\w+)', precision => ?, strategy => ?")));
    prepared.setDouble(1, 0.5);
    prepared.setString(2, "scan");
    prepared.setString(3, "Bo");
    assertThat(rows(prepared.executeQuery()), contains("0.75"));
    prepared.setDouble(1, 0.25);
    prepared.setString(3, "Adam");
    assertThat(rows(prepared.executeQuery()), contains("0.25"));
    prepared.setDouble(1, 2);
    assertThat(
        assertThrows(SQLException.class, prepared::executeQuery).getMessage(),
        containsString("'2.0' for the option precision"));
  }

  @Test
  void aViewTakesNoParameterInACall() throws Exception {
    PreparedStatement create =
        connection.prepareStatement(
            "CREATE VIEW v AS SELECT * FROM " + call("extractor => 'words', recall => ?"));
    assertThat(
        assertThrows(SQLException.class, create::execute).getMessage(),
        containsString("cannot contain a parameter"));
  }

  @Test
  void wordsHaveTheirDocumentFrequenciesAtAnyRecall() throws Exception {
    for (String recall : List.of("1", "0.3")) {
      assertThat(
          rows(
              "SELECT word, frequency FROM %s WHERE word = 'minister'"
                  .formatted(call("extractor => 'words', recall => " + recall))),
          contains("minister 4"));
    }
  }

  @Test
  void explainCallsNoExtractor() throws Exception {
    execute("CREATE VIEW names AS SELECT name FROM " + COUNTING);
    assertThat(
        rows("EXPLAIN SELECT * FROM " + call("names", "extractor => 'words'")).get(0),
        allOf(containsString("scan: "), containsString("its source is itself extracted")));
    assertThat(CountingService.CALLS.get(), is(0));
  }

  @Test
  void progressEndsAtItsTotal() throws Exception {
    List<Boolean> ended = new ArrayList<>();
    connection
        .unwrap(StairjoinConnection.class)
        .setProgress(
            (task, done, total) -> {
              if (task.equals("Extracting name")) {
                ended.add(done == total);
              }
            });
    rows("SELECT * FROM " + MINISTERS);
    assertThat(ended.size(), greaterThan(2));
    assertThat(ended.indexOf(true), is(ended.size() - 1));
  }

  @Test
  void aSeedFixesAPartialResultWhoseRecallIsAnEstimate() throws Exception {
    execute(
        "INSERT INTO docs VALUES "
            + IntStream.range(100, 400)
                .mapToObj(i -> "(%d, 'Minister M%d')".formatted(i, i))
                .collect(joining(",")));
    String partial = call("extractor => 'counting', recall => 0.3, strategy => 'scan'");
    List<String> first = rows("SELECT name FROM " + partial);
    assertThat(first.size(), allOf(greaterThan(60), lessThan(250)));
    assertThat(rows("SELECT name FROM " + partial), is(first));
    execute("SET seed = 7");
    assertThat(rows("SELECT name FROM " + partial), not(first));
    List<Double> recalls =
        Pattern.compile("estimated recall: (\\S+) \\(an estimate\\)")
            .matcher(analyze("SELECT 1 FROM %s a, %s b".formatted(partial, partial)))
            .results()
            .map(match -> Double.valueOf(match.group(1)))
            .toList();
    assertThat(recalls.get(1), closeTo(recalls.get(0) * recalls.get(0), 0.015));
  }

  @Test
  void aTimeoutStopsAPatternThatBacktracks() throws Exception {
    execute("INSERT INTO docs VALUES (80, '! " + "a".repeat(200) + "')");
    statement.setQueryTimeout(1);
    assertThat(
        error("SELECT * FROM " + call("pattern => '(?<x>(.*a){20})!', strategy => 'scan'")),
        containsString("timeout"));
  }

  @Test
  void aServiceThatBreaksItsContractIsNamed() throws Exception {
    execute("INSERT INTO docs VALUES (80, 'two values')");
    assertThat(
        error("SELECT * FROM " + COUNTING),
        startsWith("On document 80, the extractor 'counting' failed: it returned 2 values"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      recall => 0.5                                   | needs either pattern
      pattern => '(?<a>x)', extractor => 'words'      | not both
      pattern => 'x'                                  | no named group
      pattern => '(?<conf>x)'                         | two columns named 'conf'
      pattern => ?                                    | pattern cannot be a parameter
      pattern => body                                 | must be a string in single quotes
      extractor => 'llm'                              | there is no extractor 'llm', only counting, words
      extractor => 'words', recal => 1                | has no option 'recal'
      extractor => 'words', recall => 80              | above 0 and at most 1
      extractor => 'words', recall => 0               | above 0 and at most 1
      extractor => 'words', recall => 1, recall => 1  | given twice
      extractor => 'words', recall => 1, quality_weight => 1 | not both
      extractor => 'words', strategy => 'fast'        | 'filtered_scan'
      extractor => 'words', text_column => 'id'       | is INTEGER, not text
      extractor => 'words', text_column => 'txt'      | 'docs' has id, body
      extractor => 'words', files => '*'              | goes with a folder
      extractor => 'counting, counting'               | give a quality_weight
      extractor => 'words, counting'                  | need the same fields
      """)
  void aMisuseIsRefusedAtItsPlace(String arguments, String message) {
    assertThat(
        assertThrows(
                SQLException.class,
                () -> connection.prepareStatement("SELECT * FROM " + call(arguments)))
            .getMessage(),
        allOf(containsString("at line 1, column"), containsString(message)));
  }
}
