package dev.stairjoin.text.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.hash.Hashing;
import dev.stairjoin.storage.cache.CacheFolder;
import dev.stairjoin.storage.cache.KeptResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real programs, written for the POSIX shell. */
@DisabledOnOs(OS.WINDOWS)
class ProgramsTest extends SqlTest {
  private static final String QUERY = "SELECT name, conf FROM " + call("extractor => 'llm'");
  private static final String ANSWER =
      """
      case $line in
        *Bo*) say '[{"name": "Bo", "conf": 0.25}, {"name": "Bo", "conf": 0.5}]' ;;
        *Rome*) say '[{"name": "Roma"}]' ;;
        *) say '[]' ;;
      esac""";

  /**
   * Declares a program that runs {@code body} for each question, and logs those that it answers.
   */
  private void program(String body, String... settings) throws IOException {
    Files.writeString(
        folder.resolve("llm.sh"),
        """
        echo $$ >> pids
        say() { echo "${line#*,}" >> answered; echo "{\\"id\\": $n, \\"tuples\\": $1}"; }
        n=0
        while read -r line; do
          n=$((n + 1))
        """
            + body
            + "\ndone\n");
    configure(
        "llm: {command: sh llm.sh, fields: [name], precision: 0.8, %s}"
            .formatted(settings.length == 0 ? "version: 1.1" : String.join(", ", settings)));
  }

  private List<String> lines(String file) throws IOException {
    Path path = folder.resolve(file);
    return Files.exists(path) ? Files.readAllLines(path) : List.of();
  }

  @AfterEach
  void noProcessIsLeft() throws Exception {
    for (String pid : lines("pids")) {
      // An orphan that was killed stays listed until it is reaped, but has no command.
      Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(pid));
      for (int tries = 0;
          tries < 200 && process.flatMap(p -> p.info().command()).isPresent();
          tries++) {
        Thread.sleep(10);
      }
      assertThat(process.flatMap(p -> p.info().command()), is(Optional.empty()));
    }
  }

  @Test
  void aDocumentIsPaidForOnceForEachVersion() throws Exception {
    program(ANSWER);
    rows("EXPLAIN " + QUERY);
    assertThat(lines("pids"), is(empty()));
    assertThat(rows(QUERY), contains("Bo 0.75", "Roma 0.8"));
    assertThat(rows(QUERY), contains("Bo 0.75", "Roma 0.8"));
    assertThat(lines("pids"), hasSize(1));

    execute("INSERT INTO docs VALUES (80, 'Rain all day'), (90, 'Sun')");
    assertThat(
        analyze(QUERY), containsString("sent to the program: 1\n    answered from the cache: 6"));
    program(ANSWER, "version: 1.10");
    assertThat(analyze(QUERY), containsString("sent to the program: 6"));
  }

  @Test
  void answersOutlastAFailureATornRecordAndClearingTheCache() throws Exception {
    program("[ $n -lt 4 ] || exit 3\n" + ANSWER);
    assertThat(error(QUERY), containsString("ended with status 3"));
    KeptResults results = new KeptResults(CacheFolder.standard());
    Path log = results.list().get(0).file();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)), is("rw-------"));
    String torn = Hashing.sha256().hashString("Torn", UTF_8) + " [{\"name\": \"B";
    Files.writeString(log, torn, StandardOpenOption.APPEND);
    execute("INSERT INTO docs VALUES (80, 'Torn')");
    CacheFolder.standard().clear();

    assertThat(rows(QUERY), contains("Bo 0.75", "Roma 0.8"));
    assertThat(lines("answered"), hasSize(6));
    results.clear("llm");
    assertThat(results.list(), is(empty()));
  }

  @Test
  void twoConnectionsShareTheWork() throws Exception {
    program("sleep 0.1\n" + ANSWER);
    FutureTask<List<String>> other =
        new FutureTask<>(
            () -> {
              try (Connection second = connect()) {
                return rows(second.createStatement().executeQuery(QUERY));
              }
            });
    new Thread(other).start();
    assertThat(rows(QUERY), is(other.get()));
    assertThat(lines("answered"), hasSize(5));
  }

  @Test
  void aVerbatimFieldGivesSearchTermsAndIsHeldToThat() throws Exception {
    program(ANSWER, "version: 1", "verbatim: name");
    assertThat(rows(QUERY + " WHERE name = 'Bo'"), contains("Bo 0.75"));
    assertThat(lines("answered"), hasSize(2));
    assertThat(rows(QUERY), contains("Bo 0.75"));
    assertThat(statement.getWarnings().getMessage(), containsString("was not in the document: 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
      sleep 60 & echo $! >> pids; echo no key >&2; exit 7 @ ended with status 7 without an answer
      echo no key >&2; exit 1                      @ It last said: no key
      echo Sure, here they are                     @ not JSON in UTF-8: Sure, here they are
      cat /dev/zero                                @ more than 16 MB on one line
      say '[]'; say '[]'                           @ something other than {"id": 2
      say '[{"nom": "x"}]'                         @ without the field "name"
      say '[{"name": ["x"]}]'                      @ a list or an object as "name"
      say '[{"name": "x", "conf": 90}]'            @ not a number from 0 to 1
      echo '{"error": "quota spent"}'              @ reported an error: quota spent
      """)
  void aProgramThatMisbehavesIsNamed(String body, String message) throws Exception {
    program(body);
    assertThat(
        error(QUERY),
        allOf(startsWith("On document "), containsString("'llm'"), containsString(message)));
  }

  @Test
  void aProgramThatHangsIsStoppedByEitherTimeout() throws Exception {
    String hang = "trap '' TERM; sleep 60 & echo $! >> pids; wait";
    program(hang, "version: 1", "timeout: 0.2");
    assertThat(error(QUERY), containsString("no answer within its timeout of 0.2 s"));
    program(hang);
    statement.setQueryTimeout(1);
    assertThrows(SQLTimeoutException.class, () -> rows(QUERY));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
      llm: {command: no-such-program, version: 1, fields: a}       @ no-such-program
      llm: {command: cat, fields: a}                               @ line 1: 'llm' needs 'version'
      llm: {command: cat, version: 1, fields: a, recal: 1}         @ cannot have 'recal'
      llm: {command: cat, version: 1, fields: a, precision: 90}    @ above 0 and at most 1
      llm: {command: cat | cat, version: 1, fields: a}             @ no shell reads the command
      llm: {command: cat, version: 1, fields: a, verbatim: b}      @ some of the fields
      llm: [cat                                                    @ extractors.yaml, line 1
      ../llm: {command: cat, version: 1, fields: a}                @ cannot name an extractor
      """)
  void aBadDeclarationIsNamed(String yaml, String message) throws Exception {
    configure(yaml);
    assertThat(error("SELECT * FROM " + call("extractor => 'llm'")), containsString(message));
  }
}
