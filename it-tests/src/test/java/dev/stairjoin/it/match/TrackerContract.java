package dev.stairjoin.it.match;

import static dev.stairjoin.it.match.Scored.source;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.stairjoin.match.record.Source;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Receipt;
import dev.stairjoin.match.tracker.Tracker;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How tasks follow their events, in any kind of store. */
abstract class TrackerContract {
  static final String PAIRS = "SELECT left_id, right_id, state FROM pairs";
  static final String TASKS =
      "SELECT left_id, right_id, state, verdict FROM tasks ORDER BY 1, 2, 3";
  static final String HISTORY = "SELECT state FROM task_history ORDER BY step";
  static final String CLUSTERS = "SELECT id, cluster_id FROM clusters";
  private static final Duration HOUR = Duration.ofHours(1);

  @TempDir Path folder;
  Scored db;

  /** Returns the name of a store that does not exist yet. */
  abstract String newStore() throws Exception;

  @BeforeEach
  void open() throws Exception {
    db = new Scored(newStore());
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private String oneTask() {
    db.match(source("inns", "A", "B"), "A B 0.6");
    return db.post(HOUR).get(0).task();
  }

  @Test
  void surePairsMergeAndUnsureOnesWaitUnmerged() {
    db.match(
        source("inns", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J"),
        "A B 0.95",
        "C D 0.9",
        "E F 0.6",
        "G H 0.5",
        "I J 0.2");
    assertThat(
        db.rows(PAIRS),
        contains("A B merged", "C D merged", "E F pending", "G H pending", "I J apart"));
    assertThat(db.rows(TASKS), contains("E F created null", "G H created null"));
    assertThat(db.rows("SELECT MAX(cluster_id) FROM clusters"), contains("8"));
  }

  @Test
  void fourThatAgreeDecideWithoutWaitingForTheFifth() {
    String task = oneTask();
    db.vote(task, "ann same", "bob same", "cy same", "ANN same");
    assertThat(db.rows(PAIRS), contains("A B pending"));
    db.vote(task, "di same");
    assertThat(db.rows(PAIRS), contains("A B merged"));
    assertThat(db.rows(CLUSTERS), contains("A 1", "B 1"));
    assertThat(db.rows(HISTORY), contains("created", "posted", "reviewable", "completed"));
    assertThat(db.rows("SELECT prior FROM pairs WHERE conf > 0.95"), contains("0.6"));
  }

  @Test
  void aSplitVoteStaysUnresolvedUntilItIsAskedAfresh() {
    String task = oneTask();
    db.vote(task, "ann same", "bob same", "cy same", "di different", "ed unsure", "extra same");
    assertThat(db.rows(TASKS), contains("A B completed unresolved"));
    assertThat(db.rows(PAIRS), contains("A B unresolved"));
    assertThat(db.rows("SELECT reviewer FROM answers WHERE NOT counted"), contains("extra"));

    assertThat(db.track(Tracker::askAgain), is(1));
    assertThat(db.post(HOUR).get(0).answeredBy(), is(empty()));
    db.vote(task, "ann same");
    assertThat(db.rows(TASKS), contains("A B posted null"));
    db.require(1, 1);
    assertThat(db.rows(TASKS), contains("A B completed same"));
  }

  @Test
  void repeatedLateAndMalformedEventsChangeNoVerdict() {
    String task = oneTask();
    db.require(1, 1);
    assertThat(db.receive("1", task, "ann", " Same ", null), is(Receipt.Kind.ACCEPTED));
    assertThat(db.receive("1", task, "ann", "same", null), is(Receipt.Kind.REPEATED));
    db.vote(task, "bob different", "cy different");
    for (List<String> bad :
        List.of(
            List.of(task, "di", "maybe"),
            List.of(task, "di", ""),
            List.of(task, "", "same"),
            List.of(task, "d\0i", "same"),
            List.of(task, "d".repeat(10_000), "same"),
            List.of("t0", "di", "same"),
            List.of("", "di", "same"))) {
      assertThat(
          db.receive("2", bad.get(0), bad.get(1), bad.get(2), null), is(Receipt.Kind.REJECTED));
    }
    assertThat(db.rows(TASKS), contains("A B completed same"));
    assertThat(db.rows(HISTORY), hasSize(4));
    assertThat(db.rows("SELECT reviewer FROM answers"), contains("ann", "bob", "cy"));
    assertThat(db.rows("SELECT COUNT(*) FROM rejected_answers"), contains("7"));
  }

  @Test
  void revisedAnswersGiveOneResultInAnyOrderAndAnyNumberOfDeliveries() {
    List<String> events =
        List.of(
            "ann same",
            "bob same",
            "cy same",
            "di same",
            "ann different",
            "bob withdrawn",
            "cy different",
            "di different",
            "ed different");
    List<Question> tasks = db.unsurePairs(8).post(HOUR);
    Random random = new Random(7);
    for (Question question : tasks) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, 2 * events.size()).boxed().toList());
      Collections.shuffle(order, random);
      for (int delivery : order) {
        int i = delivery / 2;
        String[] vote = events.get(i).split(" ");
        db.receive("e" + i, question.task(), vote[0], vote[1], db.now.plusSeconds(i));
      }
    }
    assertThat(
        db.rows("SELECT state, verdict, same, different, COUNT(*) FROM tasks GROUP BY 1, 2, 3, 4"),
        contains("completed different 0 4 8"));
  }

  @Test
  void anUndoReopensATaskAndItsMerge() {
    String task = oneTask();
    db.require(1, 1).vote(task, "ann same", "ann withdrawn");
    assertThat(db.rows(TASKS), contains("A B posted null"));
    assertThat(db.rows(CLUSTERS), contains("A 1", "B 2"));
    assertThat(db.rows("SELECT reviewer FROM answers"), is(empty()));
    db.vote(task, "ann different");
    assertThat(db.rows(PAIRS), contains("A B different"));
  }

  @Test
  void anExpiredTaskIsAskedTwiceMoreAndThenLeftUnresolved() {
    String task = oneTask();
    db.vote(task, "ann same", "bob same", "cy same");
    assertThat(db.track(Tracker::expire), is(0));
    for (int round = 2; round <= 3; round++) {
      db.now = db.now.plus(HOUR);
      assertThat(db.track(Tracker::expire), is(1));
      Question again = db.post(HOUR).get(0);
      assertThat(again.round(), is(round));
      assertThat(again.answeredBy(), contains("ann", "bob", "cy"));
    }
    db.now = db.now.plus(HOUR);
    db.track(Tracker::expire);
    db.vote(task, "late same");
    assertThat(db.post(HOUR), is(empty()));
    assertThat(db.rows(TASKS), contains("A B expired unresolved"));
    assertThat(db.rows(PAIRS), contains("A B unresolved"));
    assertThat(String.join(" ", db.rows(HISTORY)), is("created posted expired ".repeat(3).strip()));
  }

  @Test
  void aTaskThatWasAboutToGoOutIsOfferedAgainAndSurvivesARun() {
    db.match(source("inns", "A", "B"), "A B 0.6");
    assertThat(db.track(tracker -> tracker.intend("test", task -> true, false)), hasSize(1));
    db.match(source("inns", "A", "B"), "A B 0.99");
    assertThat(db.post(HOUR), hasSize(1));
    assertThat(db.post(HOUR), is(empty()));
  }

  @Test
  void aSmallerQuorumDropsNoVote() {
    db.vote(oneTask(), "ann same", "bob different");
    db.require(1, 1);
    assertThat(db.rows(TASKS), contains("A B completed unresolved"));
  }

  @Test
  void aBudgetAsksTheMostUsefulPairsAndCountsThoseThatWait() {
    db.budget = 2;
    db.unsurePairs(5).require(1, 1).post(HOUR);
    db.unsurePairs(5);
    assertThat(db.rows(TASKS), contains("a0 b0 posted null", "a1 b1 posted null"));
    assertThat(db.rows(PAIRS + " WHERE state = 'unsure'"), hasSize(3));
    db.vote(db.task("a0", "b0"), "ann same");
    db.unsurePairs(5);
    assertThat(
        db.rows(TASKS),
        contains("a0 b0 completed same", "a1 b1 posted null", "a2 b2 created null"));
  }

  @Test
  void aDifferentVerdictBreaksAChainInAnyOrderAndAfterARun() {
    String[] scores = {"A B 0.99", "B C 0.95", "A C 0.6"};
    db.match(source("inns", "A", "B", "C"), scores).require(1, 1);
    db.vote(db.task("A", "C"), "ann different");
    for (Source inns : List.of(source("inns", "C", "B", "A"), source("inns", "B", "A", "C"))) {
      assertThat(db.rows(PAIRS), contains("A B merged", "A C different", "B C overruled"));
      assertThat(db.rows(CLUSTERS), contains("A 1", "B 1", "C 2"));
      db.match(inns, scores);
    }
    assertThat(db.rows(TASKS), hasSize(1));
  }

  @Test
  void aDisputedPairIsNotMergedByAChain() {
    db.match(source("inns", "A", "B", "C"), "A B 0.99", "B C 0.95", "A C 0.6").require(2, 2);
    db.vote(db.task("A", "C"), "ann different", "bob same");
    assertThat(db.rows(CLUSTERS), contains("A 1", "B 1", "C 2"));
  }

  @Test
  void aVerdictLapsesWithAChangedOrRemovedRecordAndReturnsWithIt() {
    Source original = source("inns", "A", "B", "C", "D", "E", "F");
    String[] scores = {"A B 0.6", "C D 0.6", "E F 0.6"};
    db.match(original, scores).require(1, 1).post(HOUR);
    db.vote(db.task("A", "B"), "ann same");
    db.vote(db.task("C", "D"), "ann same");

    db.match(source("inns", "0", "A", "B", "C", "D|Renamed|Ashwick", "E"), "A B 0.3", "C D 0.6");
    assertThat(db.rows(PAIRS), contains("A B merged", "C D pending"));
    assertThat(
        db.rows("SELECT left_id, state FROM tasks WHERE obsolete ORDER BY 1"),
        contains("C completed", "E expired"));

    db.match(original, scores);
    assertThat(db.rows(PAIRS), contains("A B merged", "C D merged", "E F pending"));
    assertThat(
        db.rows(TASKS), contains("A B completed same", "C D completed same", "E F created null"));
  }

  @Test
  void aVerdictOutlivesNewIdsANewFileNameAndChangesThatAreNotCompared() {
    db.match(source("inns", "1|Rose|Ashwick", "2|Rose Inn|Ashwick"), "1 2 0.6").require(1, 1);
    db.vote(db.task("1", "2"), "ann same");

    db.match(source("inns", "1|Swan|Ashwick", "2|Rose Inn|Ashwick", "3|Rose|Ashwick"), "2 3 0.6");
    assertThat(db.rows(TASKS), contains("2 3 completed same"));
    db.match(source("inns_may", "2|Rose Inn|Ashwick", "3|Rose|Ashwick"), "2 3 0.6");
    db.on = List.of("name");
    db.match(source("inns_may", "2|Rose Inn|Ashwick Vale", "3|Rose|"), "2 3 0.6");
    assertThat(db.rows(TASKS), contains("2 3 completed same"));
    assertThat(db.rows(PAIRS), contains("2 3 merged"));
  }

  @Test
  void aReviewerWhoIsOftenWrongCountsForLess() {
    List<Question> tasks = db.unsurePairs(22).post(HOUR);
    for (int i = 0; i < 20; i++) {
      String right = i % 2 == 0 ? " same" : " different";
      String guess = i % 4 < 2 ? " same" : " different";
      db.vote(tasks.get(i).task(), "ann" + right, "bob" + right, "cy" + right, "coin" + guess);
    }
    db.vote(db.task("a20", "b20"), "ann same", "coin different");
    db.vote(db.task("a21", "b21"), "ann different", "coin same");
    assertThat(
        db.rows("SELECT left_id, conf > 0.5 FROM pairs WHERE left_id IN ('a20', 'a21')"),
        contains("a20 true", "a21 false"));
  }
}
