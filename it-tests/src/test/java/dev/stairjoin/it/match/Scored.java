package dev.stairjoin.it.match;

import dev.stairjoin.jdbc.ConnectionUrl;
import dev.stairjoin.match.model.Advice;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Scores;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.tracker.Agenda;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Quorum;
import dev.stairjoin.match.tracker.Receipt;
import dev.stairjoin.match.tracker.Tracker;
import dev.stairjoin.storage.Progress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** A store whose scores a test dictates, so that it does not depend on the matcher. */
final class Scored implements AutoCloseable {
  private static final List<String> COLUMNS = List.of("name", "town");

  final String name;
  final Store store;
  Instant now = Instant.parse("2030-01-01T00:00:00Z");
  Integer budget;
  List<String> on = List.of();
  private Connection sql;

  Scored(Object name) {
    this.name = name.toString();
    this.store = Store.openOrCreate(this.name);
  }

  /** Makes a source of rows such as "A|Rose Inn|Ashwick", or just "A". */
  static Source source(String name, String... rows) {
    List<Entry> entries = new ArrayList<>();
    for (String row : rows) {
      List<String> cells =
          List.of((row.contains("|") ? row : row + "|Inn " + row + "|Ashwick").split("\\|", -1));
      entries.add(new Entry(cells.get(0), cells.subList(1, cells.size())));
    }
    return new Source(name, COLUMNS, entries);
  }

  /** Stores a run with scores such as "A B 0.6". It merges from 0.9 and asks from 0.5. */
  Scored match(Source source, String... scores) {
    Run run = Run.of(List.of(source), on, false);
    List<ScoredPair> pairs = new ArrayList<>();
    for (String score : scores) {
      String[] parts = score.split(" ");
      double p = Double.parseDouble(parts[2]);
      Pair pair =
          Pair.of(
              run.records().find(0, parts[0]).orElseThrow(),
              run.records().find(0, parts[1]).orElseThrow());
      Advice advice = p >= 0.9 ? Advice.MERGE : p >= 0.5 ? Advice.ASK : Advice.REJECT;
      pairs.add(new ScoredPair(pair, p, advice, 4 * p * (1 - p)));
    }
    store.update(
        transaction -> {
          run.write(transaction, Progress.NONE);
          Scores.write(transaction, pairs, Map.of());
          new Agenda(transaction, run, now).update(pairs, budget);
        });
    return this;
  }

  /** Stores so many unconnected, unsure pairs: a0 and b0, a1 and b1, and so on. */
  Scored unsurePairs(int count) {
    List<String> rows = new ArrayList<>();
    List<String> scores = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.addAll(List.of("a" + i, "b" + i));
      scores.add("a%d b%d %s".formatted(i, i, 0.5 + 0.3 * i / count));
    }
    return match(source("inns", rows.toArray(String[]::new)), scores.toArray(String[]::new));
  }

  <T> T track(Function<Tracker, T> step) {
    return store.write(transaction -> step.apply(new Tracker(transaction, now)));
  }

  Scored require(int answers, int agree) {
    store.update(transaction -> new Tracker(transaction, now).require(new Quorum(answers, agree)));
    return this;
  }

  /** Posts what is due, and returns it. */
  List<Question> post(Duration lifetime) {
    return track(
        tracker -> {
          List<Question> due = tracker.intend("test", task -> true, false);
          tracker.posted("test", due, lifetime);
          return due;
        });
  }

  Receipt.Kind receive(String id, String task, String reviewer, String answer, Instant time) {
    Event event = new Event(id, task, reviewer, answer, time, id + task + reviewer + answer, "");
    return track(tracker -> tracker.receive("test", event)).kind();
  }

  /** Gives a task votes such as "ann same". */
  void vote(String task, String... votes) {
    for (String vote : votes) {
      receive(UUID.randomUUID().toString(), task, vote.split(" ")[0], vote.split(" ")[1], null);
    }
  }

  String task(String left, String right) {
    return rows("SELECT task_id FROM tasks WHERE left_id = '%s' AND right_id = '%s' AND NOT obsolete"
            .formatted(left, right))
        .get(0);
  }

  /** Queries the store through one connection, which so must notice each change. */
  List<String> rows(String query) {
    try {
      if (sql == null) {
        sql = DriverManager.getConnection(ConnectionUrl.of(List.of(name)));
      }
      return rows(sql, query);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  static List<String> rows(Object store, String query) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(ConnectionUrl.of(List.of(store.toString())))) {
      return rows(connection, query);
    }
  }

  private static List<String> rows(Connection connection, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
          cells.add(result.getString(c));
        }
        rows.add(String.join(" ", cells));
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    store.close();
    if (sql != null) {
      sql.close();
    }
  }
}
