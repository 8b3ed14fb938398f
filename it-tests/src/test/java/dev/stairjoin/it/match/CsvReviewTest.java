package dev.stairjoin.it.match;

import static dev.stairjoin.it.match.Scored.source;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasSize;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Batches out and results in, through the command. */
class CsvReviewTest {
  private static final String HEADER =
      "AssignmentId,WorkerId,SubmitTime,Input.task_id,Answer.verdict\n";
  private static final String VOTES = "SELECT reviewer, answer FROM answers ORDER BY 1";

  @TempDir Path folder;
  private Scored db;
  private Path batch;

  @BeforeEach
  void open() {
    db = new Scored(folder.resolve("store.db"));
    batch = folder.resolve("batch.csv");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private List<String> export(Object... options) throws IOException {
    Cli.succeed("review", "--store", db.name, "--export", batch, options);
    return Files.readAllLines(batch);
  }

  private String load(String results) throws IOException {
    Path file = Files.writeString(folder.resolve("results.csv"), results);
    return Cli.succeed("review", "--store", db.name, "--results", file).err();
  }

  @Test
  void aTaskIsExportedOnceUnlessAllAreWanted() throws IOException {
    db.unsurePairs(3);
    assertThat(
        export("--budget", 1),
        contains(
            "task_id,left_source,right_source,left_id,right_id,left_name,right_name,left_town,right_town",
            db.task("a0", "b0") + ",inns,inns,a0,b0,Inn a0,Inn b0,Ashwick,Ashwick"));
    assertThat(export(), hasSize(1 + 2));
    assertThat(export(), hasSize(1));
    assertThat(export("--all"), hasSize(1 + 3));
    assertThat(db.rows("SELECT DISTINCT state, round FROM tasks"), contains("posted 1"));
  }

  @Test
  void anExpiredTaskIsInTheNextBatch() throws IOException {
    db.now = Instant.now().minus(Duration.ofDays(2));
    db.unsurePairs(1).post(Duration.ofDays(1));
    assertThat(export("--expire", "12h"), hasSize(2));
    assertThat(
        db.rows("SELECT state, round, expires_at > CURRENT_TIMESTAMP FROM tasks"),
        contains("posted 2 true"));
  }

  @Test
  void cellsAreNeitherFormulasNorMarkupNorPlaceholders() throws IOException {
    db.match(source("inns", "A|=SUM(1)|<b>B&B &lt;", "B|+44 1632|${task_id}"), "A B 0.6");
    assertThat(
        export().get(1), endsWith(",'=SUM(1),'+44 1632,&lt;b&gt;B&B &amp;lt;,&#36;{task_id}"));
  }

  @Test
  void resultsAsMechanicalTurkWritesThemDecideATaskOnce() throws IOException {
    String task = db.unsurePairs(1).task("a0", "b0");
    StringBuilder results =
        new StringBuilder(
            "\"HITId\",\"AssignmentId\",\"WorkerId\",\"AssignmentStatus\",\"Input.task_id\","
                + "\"Input.left_name\",\"Answer.verdict\",\"Approve\",\"Reject\"\r\n");
    for (int i = 1; i <= 4; i++) {
      results.append(
          "\"H\",\"A%d\",\"W%d\",\"Submitted\",\"%s\",\"Inn\",\"same\"\r\n".formatted(i, i, task));
    }
    assertThat(load(results.toString()), containsString("Took in 4 answers."));
    assertThat(
        load(results.toString()), containsString("Took in 0 answers, and skipped 4 repeats"));
    assertThat(db.rows("SELECT state FROM pairs WHERE task_id IS NOT NULL"), contains("merged"));

    load(results.toString().replaceFirst("Submitted", "Rejected"));
    load(results.toString());
    assertThat(db.rows("SELECT state, same FROM tasks"), contains("posted 3"));
  }

  @Test
  void aWorkersLatestAnswerStandsWhateverTheOrderOfTheRows() throws IOException {
    String task = db.unsurePairs(1).task("a0", "b0");
    load(
        HEADER
            + "2,ann,Sat Jan 02 09:00:00 PST 2027,%s,different\n".formatted(task)
            + "1,ann,Sat Jan 02 16:00:00 UTC 2027,%s,same\n".formatted(task)
            + "3,bob,,%s,unsure\n".formatted(task)
            + "4,bob,,%s,SAME\n".formatted(task));
    assertThat(db.rows(VOTES), contains("ann different", "bob same"));
  }

  @Test
  void badRowsAreNamedAndTheRestCount() throws IOException {
    String task = db.unsurePairs(1).task("a0", "b0");
    String notes =
        load(
            HEADER
                + "1,ann,,%s,perhaps\n2,,,%s,same\n3,bob,,t9,same\n4,cy,,%s,same\n5,di"
                    .formatted(task, task, task));
    assertThat(notes, containsString("assignment 1 of " + folder.resolve("results.csv")));
    assertThat(notes, containsString("the answer 'perhaps' is not same, different or unsure"));
    assertThat(notes, containsString("Took in 1 answer. Ignored 4"));
    assertThat(db.rows(VOTES), contains("cy same"));
  }

  @Test
  void aFileThatIsNoResultsIsRefused() throws IOException {
    db.unsurePairs(1);
    export();
    assertThat(
        Cli.fail(1, "review", "--store", db.name, "--results", batch),
        containsString("has no column WorkerId"));
    assertThat(
        Cli.fail(2, "review", "--store", db.name, "--results", batch, "--export", batch),
        containsString("overwrite"));
  }
}
