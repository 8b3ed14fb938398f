package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stairjoin.match.Json;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server behind the page. */
@Timeout(120)
class WebReviewTest {
  @TempDir Path folder;
  private Scored db;

  @BeforeEach
  void open() {
    db = new Scored(folder.resolve("store.db")).unsurePairs(2);
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private String link(Object... options) throws InterruptedException {
    try (Serving review = new Serving(db.name, "--reviewers", "ann", "--answers", 1, options)) {
      return review.reviewer("ann").link();
    }
  }

  @Test
  void aLinkIsOnLoopbackAndOutlivesTheServerUntilItIsReplaced() throws Exception {
    String link = link();
    assertThat(link, matchesPattern("http://127\\.0\\.0\\.1:\\d+/r/[0-9a-f]{32}"));
    assertThat(link(), is(link));
    assertThat(link("--new-links"), is(not(link)));
  }

  @Test
  void eachReviewerHasOneVoteAndNobodyElseHasAny() throws Exception {
    try (Serving review = new Serving(db.name, "--reviewers", "ann, bob", "--answers", 2)) {
      Reviewer ann = review.reviewer("ann");
      String task = ann.next().at("/pair/task_id").asText();
      ann.answer(task, "same");
      JsonNode view = ann.answer(task, "same");
      assertThat(view.get("answered") + " " + view.get("waiting"), is("1 1"));
      assertThat(db.rows("SELECT state FROM tasks"), contains("posted", "posted"));

      String vote = Json.write(Map.of("task_id", task, "answer", "same", "reviewer", "bob"));
      Reviewer stranger = new Reviewer(ann.link().replaceFirst("\\w+$", "0".repeat(32)));
      assertThat(stranger.get("").statusCode(), is(404));
      assertThat(stranger.get("/next").statusCode(), is(404));
      assertThat(stranger.post(vote).statusCode(), is(404));
      assertThat(ann.post(vote).statusCode(), is(200));
      assertThat(ann.post("{").statusCode(), is(400));
      assertThat(ann.post(" ".repeat(5000)).statusCode(), is(413));
      assertThat(ann.get("/answer").statusCode(), is(405));
      assertThat(db.rows("SELECT reviewer FROM answers"), contains("ann"));

      review.reviewer("bob").answer(task, "same");
      assertThat(db.rows("SELECT state FROM tasks"), containsInAnyOrder("completed", "posted"));
    }
  }

  @Test
  void thePageMayNeitherLeakItsLinkNorLoadFromElsewhere() throws Exception {
    try (Serving review = new Serving(db.name, "--reviewers", "ann", "--answers", 1)) {
      Map<String, List<String>> headers = review.reviewer("ann").get("").headers().map();
      assertThat(headers.get("Referrer-Policy"), contains("no-referrer"));
      assertThat(headers.get("Cache-Control"), contains("no-store"));
      assertThat(
          headers.get("Content-Security-Policy"), contains(startsWith("default-src 'none'")));
    }
  }

  @Test
  void aBudgetLimitsWhatThePageAsks() throws Exception {
    db.post(null);
    try (Serving review =
        new Serving(db.name, "--reviewers", "ann", "--answers", 1, "--budget", 1)) {
      assertThat(review.reviewer("ann").answerAll(pair -> "same"), is(1));
    }
    assertThat(db.rows("SELECT left_id FROM answers"), contains("a0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--reviewers a,b,c | needs 4 answers that agree, which 3 reviewers cannot give",
        "--reviewers a --answers 3 | needs 2 answers that agree",
        "--reviewers a,b,c,A | names A twice",
        "--reviewers a,,b | with commas between",
        "--reviewers a --answers 0 | --answers must be from 1",
        "--reviewers a --agree 6 | from 3 to 5, not 6",
        "--reviewers a --answers 1 --listen a:b | --listen takes",
        "--reviewers a --answers 1 --expire soon | --expire takes",
        "--reviewers a --export a.csv | Choose one way",
        "--task-queue tasks --answer-queue answers | --task-queue needs a URL",
        "--ask-again | Choose one way"
      })
  void wrongUsageIsRefusedAtTheStart(String options, String message) {
    assertThat(
        Cli.fail(2, "review", "--store", db.name, options.split(" ")), containsString(message));
    assertThat(
        db.rows("SELECT DISTINCT state, answers, agree FROM tasks"), contains("created 5 4"));
  }

  @Test
  void aPortInUseIsAnError() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
          Cli.fail(
              1,
              "review",
              "--store",
              db.name,
              "--reviewers",
              "a,b,c,d",
              "--listen",
              taken.getLocalPort()),
          containsString("Cannot listen on 127.0.0.1:" + taken.getLocalPort()));
    }
  }
}
