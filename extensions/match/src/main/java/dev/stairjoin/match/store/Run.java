package dev.stairjoin.match.store;

import dev.stairjoin.match.Json;
import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What one run of {@code match} was given.
 *
 * @param on the columns that the user chose to compare
 */
public record Run(String id, Records records, List<String> on, boolean uniqueSources) {
  private static final String SAVING = "Saving records";

  public static Run of(List<Source> sources, List<String> on, boolean uniqueSources) {
    return new Run(UUID.randomUUID().toString(), Records.of(sources, on), on, uniqueSources);
  }

  public static Run read(Transaction transaction, Progress progress) {
    long total = transaction.number("SELECT MAX(record) + 1 FROM stairjoin_records");
    Map<Integer, List<Entry>> entries = new HashMap<>();
    transaction.each(
        "SELECT record, source, id, cells FROM stairjoin_records",
        row -> {
          entries
              .computeIfAbsent(row.getInt(2), unused -> new ArrayList<>())
              .add(new Entry(row.getString(3), Json.list(row.getString(4))));
          report(progress, "Loading records", row.getInt(1), total);
        });
    progress.update("Loading records", total, total);
    List<Source> sources =
        transaction.list(
            "SELECT source, name, columns FROM stairjoin_sources ORDER BY source",
            row ->
                new Source(
                    row.getString(2),
                    Json.list(row.getString(3)),
                    entries.getOrDefault(row.getInt(1), List.of())));
    List<String> on = Json.list(Setting.ON.get(transaction, "[]"));
    return new Run(
        Setting.RUN.get(transaction, ""),
        Records.of(sources, on),
        on,
        Boolean.parseBoolean(Setting.UNIQUE_SOURCES.get(transaction, "false")));
  }

  /** Returns the names of the sources that the store holds. */
  public static List<String> sourceNames(Transaction transaction) {
    return transaction.texts("SELECT name FROM stairjoin_sources ORDER BY source");
  }

  /** Returns whether no later run has taken this one's place. */
  public boolean isCurrent(Transaction transaction) {
    return Setting.RUN.get(transaction, "").equals(id);
  }

  /** Replaces the run before. */
  public void write(Transaction transaction, Progress progress) {
    Setting.RUN.set(transaction, id);
    Setting.ON.set(transaction, Json.write(on));
    Setting.UNIQUE_SOURCES.set(transaction, uniqueSources);
    transaction.update("DELETE FROM stairjoin_sources");
    transaction.update("DELETE FROM stairjoin_records");
    for (int s = 0; s < records.sources().size(); s++) {
      Source source = records.sources().get(s);
      transaction.queue(
          "INSERT INTO stairjoin_sources VALUES (?, ?, ?)",
          s,
          source.name(),
          Json.write(source.columns()));
    }
    for (int r = 0; r < records.size(); r++) {
      transaction.queue(
          "INSERT INTO stairjoin_records VALUES (?, ?, ?, ?)",
          r,
          records.source(r),
          records.id(r),
          Json.write(records.entry(r).values()));
      report(progress, SAVING, r, records.size());
    }
    progress.update(SAVING, records.size(), records.size());
  }

  public String sourceName(int record) {
    return records.sources().get(records.source(record)).name();
  }

  private static void report(Progress progress, String task, int record, long total) {
    if (record % 1024 == 0) {
      progress.update(task, record, total);
    }
  }
}
