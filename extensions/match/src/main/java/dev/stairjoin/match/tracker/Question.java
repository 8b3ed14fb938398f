package dev.stairjoin.match.tracker;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A task as a reviewer sees it. It holds no probability and no other vote, which would sway them.
 *
 * @param answers how many answers the task asks for in all
 * @param answeredBy the reviewers whose answers it has
 */
public record Question(
    String task, int round, int answers, List<String> answeredBy, Side left, Side right) {
  /**
   * One of the two records.
   *
   * @param values the text of each column. Both sides have the same columns, in the same order
   */
  public record Side(String source, String id, Map<String, String> values) {
    private Map<String, Object> fields() {
      return ImmutableMap.of("source", source, "id", id, "values", values);
    }
  }

  public static Optional<Question> find(Transaction transaction, String task) {
    return where(transaction, "t.task = ?", id -> true, task).stream().findAny();
  }

  /** Returns the columns that every open question has. */
  public static List<String> columns(Transaction transaction) {
    return transaction
        .texts("SELECT shown FROM stairjoin_subjects WHERE record IS NOT NULL LIMIT 1")
        .stream()
        .flatMap(shown -> Json.map(shown).keySet().stream())
        .toList();
  }

  static List<Question> where(
      Transaction transaction, String condition, Predicate<String> wanted, Object... values) {
    Map<String, List<String>> voters = new HashMap<>();
    transaction.each(
        "SELECT v.task, v.reviewer FROM stairjoin_tasks t JOIN stairjoin_votes v ON v.task = t.task"
            + (" WHERE v.seat IS NOT NULL AND " + condition + " ORDER BY v.seat"),
        row ->
            voters.computeIfAbsent(row.getString(1), k -> new ArrayList<>()).add(row.getString(2)),
        values);
    List<Question> questions = new ArrayList<>();
    transaction.each(
        "SELECT t.task, t.round, t.answers, l.source, l.id, l.shown, r.source, r.id, r.shown"
            + (Task.WITH_SUBJECTS + "WHERE " + condition + " ORDER BY t.usefulness DESC, t.task"),
        row -> {
          String task = row.getString(1);
          if (wanted.test(task)) {
            List<String> names = voters.getOrDefault(task, List.of());
            questions.add(
                new Question(
                    task, row.getInt(2), row.getInt(3), names, side(row, 4), side(row, 7)));
          }
        },
        values);
    return questions;
  }

  private static Side side(ResultSet row, int first) throws SQLException {
    return new Side(
        row.getString(first), row.getString(first + 1), Json.map(row.getString(first + 2)));
  }

  /** Returns the task's id and its two records. */
  public ObjectNode toJson() {
    return Json.object()
        .put("task_id", task)
        .putPOJO("left", left.fields())
        .putPOJO("right", right.fields());
  }
}
