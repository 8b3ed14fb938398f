package dev.stairjoin.match.tracker;

import dev.stairjoin.match.Json;
import dev.stairjoin.match.record.Attribute;
import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Transaction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record as reviewers were shown it. Tasks refer to subjects and not to records, so that they
 * outlive a run.
 *
 * @param cells the text by the columns of the record's own file
 * @param record its number in the last run, or null if it had changed or gone
 */
record Subject(
    int number, String source, String id, Map<String, String> cells, @Nullable Integer record) {
  /** Returns all subjects: those of the last run, and then the others from the newest. */
  static List<Subject> all(Transaction transaction) {
    return transaction.list(
        "SELECT subject, source, id, cells, record FROM stairjoin_subjects"
            + " ORDER BY record IS NULL, subject DESC",
        row ->
            new Subject(
                row.getInt(1),
                row.getString(2),
                row.getString(3),
                Json.map(row.getString(4)),
                row.getObject(5) == null ? null : row.getInt(5)));
  }

  /** Makes a subject, new or old, stand for a record. */
  static void save(Transaction transaction, int number, Run run, int record) {
    Records records = run.records();
    List<String> columns = records.sources().get(records.source(record)).columns();
    Map<String, String> cells = new LinkedHashMap<>();
    for (int c = 0; c < columns.size(); c++) {
      cells.put(columns.get(c), records.entry(record).values().get(c));
    }
    Map<String, String> shown = new LinkedHashMap<>();
    for (Attribute attribute : records.attributes()) {
      shown.put(attribute.name(), records.value(record, attribute));
    }
    transaction.queue(
        "INSERT INTO stairjoin_subjects VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (subject) DO UPDATE"
            + " SET source = excluded.source, id = excluded.id, cells = excluded.cells,"
            + " shown = excluded.shown, record = excluded.record",
        number,
        run.sourceName(record),
        records.id(record),
        Json.write(cells),
        Json.write(shown),
        record);
  }

  String fingerprint() {
    return new Source(source, List.copyOf(cells.keySet()), List.of())
        .fingerprint(new Entry(id, List.copyOf(cells.values())));
  }
}
