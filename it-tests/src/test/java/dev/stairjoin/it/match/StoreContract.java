package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.Bundled;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What the commands do with any kind of store. */
abstract class StoreContract extends TrackerContract {
  private static final List<String> TABLES =
      List.of("records", "pairs", "clusters", "tasks", "answers", "task_history");

  /** Opens a store's database itself, and creates it if need be. */
  abstract Connection connect(String store) throws SQLException;

  private void execute(String store, String script) throws SQLException {
    try (Connection connection = connect(store);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private static List<List<String>> contents(String store) throws SQLException {
    List<List<String>> tables = new ArrayList<>();
    for (String table : TABLES) {
      tables.add(Scored.rows(store, "SELECT * FROM " + table));
    }
    return tables;
  }

  /** The script is a store as the first release wrote it. It is never to be edited. */
  @Test
  void aStoreOfFormat1OpensWholeAndCarriesOn() throws Exception {
    String store = newStore();
    execute(store, Bundled.text(StoreContract.class, "frozen-format-1.sql"));
    assertThat(
        Scored.rows(store, "SELECT source, id, name FROM records"),
        contains(
            "north 9 Rose Inn",
            "north 10 Café Zoë",
            "north 11 The Swan",
            "north 12 Mill House",
            "south 9 Cafe Zoe",
            "south 10 The Rose",
            "south 11 Black Swan",
            "south 12 Old Mill"));
    assertThat(
        Scored.rows(store, PAIRS),
        contains("9 10 merged", "10 9 merged", "11 11 different", "12 12 pending"));
    assertThat(
        Scored.rows(store, CLUSTERS),
        contains("9 1", "10 2", "11 3", "12 4", "9 2", "10 1", "11 5", "12 6"));
    assertThat(
        Scored.rows(store, "SELECT left_id, state, verdict, round, obsolete FROM tasks ORDER BY 1"),
        contains(
            "11 completed different 1 false",
            "12 posted null 2 false",
            "13 expired null 1 true",
            "9 completed same 1 false"));
    assertThat(
        Scored.rows(store, "SELECT left_id, reviewer, answer FROM answers ORDER BY 1, 2"),
        contains(
            "11 ann different", "11 bob different", "12 ann same", "9 ann same", "9 bob same"));
    assertThat(Scored.rows(store, HISTORY), hasSize(16));
    assertThat(Scored.rows(store, "SELECT channel FROM rejected_answers"), contains("test"));

    try (Serving review = new Serving(store, "--reviewers", "ann,bob", "--listen", "0")) {
      assertThat(review.reviewer("bob").link(), endsWith("/r/" + "b".repeat(32)));
      assertThat(review.reviewer("bob").answerAll(pair -> "same"), is(1));
    }
    assertThat(Scored.rows(store, PAIRS), hasItem("12 12 merged"));
  }

  @Test
  void aNewerFormatIsRefusedByEveryCommand() throws Exception {
    execute(db.unsurePairs(1).name, "UPDATE stairjoin_store SET format = 2");
    String refusal = "has format 2, and this release knows only up to 1";
    Path file = Cli.HOTELS.resolve("alpha.csv");
    assertThat(Cli.fail(1, "match", file, "--store", db.name), containsString(refusal));
    assertThat(
        Cli.fail(1, "review", "--store", db.name, "--reviewers", "a"), containsString(refusal));
    assertThat(Cli.fail(2, db.name, "-c", "SHOW TABLES"), containsString(refusal));
    assertThrows(StairjoinException.class, () -> db.require(1, 1));
  }

  @Test
  void aFailedMatchChangesNothing() throws Exception {
    String store = newStore();
    Cli.matchHotels(store, "--budget", 3);
    List<List<String>> before = contents(store);
    Path twice = Files.writeString(folder.resolve("twice.csv"), "id,name\n7,Rose\n7,Swan\n");
    Path good = Files.writeString(folder.resolve("good.csv"), "id,name\n7,Rose\n8,Swan\n");
    Path blocked = Files.createDirectory(folder.resolve("blocked.csv"));

    assertThat(Cli.fail(1, "match", twice, "--store", store), containsString("'7'"));
    assertThat(
        Cli.fail(1, "match", good, "--store", store, "--on", "town"), containsString("town"));
    assertThat(Cli.fail(1, "match", good, "--store", store, "--id", "key"), containsString("key"));
    assertThat(
        Cli.fail(1, "match", good, "--store", store, "--answers", 3, "--merged", blocked),
        containsString("Cannot write"));
    assertThat(contents(store), is(before));
  }

  @Test
  void matchRunsWhileAnswersArriveAndAsksNothingTwice() throws Exception {
    String store = newStore();
    Cli.matchHotels(store, "--budget", 1, "--answers", 1);
    Set<String> asked = new HashSet<>();
    Function<JsonNode, String> judge =
        pair -> {
          String ids = pair.at("/left/id").asText() + " " + pair.at("/right/id").asText();
          assertThat(ids, asked.add(ids), is(true));
          return "different";
        };
    try (Serving review = new Serving(store, "--reviewers", "ann")) {
      Reviewer ann = review.reviewer("ann");
      CompletableFuture<Cli> rerun =
          CompletableFuture.supplyAsync(() -> Cli.matchHotels(store, "--budget", 8));
      ann.answerAll(judge);
      rerun.join();
      while (!Scored.rows(store, "SELECT 1 FROM tasks WHERE verdict IS NULL").isEmpty()) {
        ann.answerAll(judge);
        Thread.sleep(100);
      }
    }
    assertThat(asked.size(), greaterThan(1));
    assertThat(
        Set.copyOf(
            Scored.rows(store, "SELECT left_id, right_id FROM pairs WHERE state = 'different'")),
        is(asked));
  }
}
