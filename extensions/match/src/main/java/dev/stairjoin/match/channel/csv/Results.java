package dev.stairjoin.match.channel.csv;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.tracker.Answer;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.storage.CsvOptions;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a results file, which has one finished assignment a row. Other columns are ignored. */
final class Results {
  /** As in "Sat Jan 02 16:04:55 PST 2027", after its day of the week. */
  private static final DateTimeFormatter SUBMIT_TIME =
      DateTimeFormatter.ofPattern("MMM d HH:mm:ss zzz yyyy", Locale.US);

  private final Path file;
  private final LoadedTable table;

  private Results(Path file, LoadedTable table) {
    this.file = file;
    this.table = table;
  }

  static List<Event> read(Path file, Progress progress) {
    // Mechanical Turk's rows stop short of its last two columns, Approve and Reject.
    CsvOptions options = CsvOptions.of(Map.of("all_text", "true", "short_rows", "true"));
    return new Results(file, new DataFile("results", file, options).load(progress)).events();
  }

  private List<Event> events() {
    IntFunction<String> task = required("Input." + Batch.TASK, Batch.TASK);
    IntFunction<String> worker = required("WorkerId");
    IntFunction<String> verdict = required("Answer." + Batch.FIELD, Batch.FIELD);
    IntFunction<String> assignment = column("AssignmentId").orElse(row -> "");
    IntFunction<String> submitted = column("SubmitTime").orElse(row -> "");
    IntFunction<String> status = column("AssignmentStatus").orElse(row -> "");
    List<Event> events = new ArrayList<>();
    for (int row = 0; row < table.table().size(); row++) {
      String answer = verdict.apply(row);
      Instant time = time(submitted.apply(row));
      if (status.apply(row).equalsIgnoreCase("Rejected")) {
        // Work that the requester has turned down outranks the same row of an earlier download.
        answer = Answer.WITHDRAWN.name();
        time = time == null ? null : time.plusMillis(1);
      }
      String id = assignment.apply(row);
      String body = Json.write(List.of(id, task.apply(row), worker.apply(row), answer));
      String place = "assignment %d of %s".formatted(row + 1, file);
      events.add(new Event(id, task.apply(row), worker.apply(row), answer, time, body, place));
    }
    return events;
  }

  /** A time only orders one worker's answers to one task. Without it, the order of rows does. */
  private static @Nullable Instant time(String text) {
    try {
      return ZonedDateTime.parse(text.substring(text.indexOf(' ') + 1), SUBMIT_TIME).toInstant();
    } catch (DateTimeParseException e) {
      return Event.time(text);
    }
  }

  private IntFunction<String> required(String... names) {
    return Arrays.stream(names)
        .flatMap(name -> column(name).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new StairjoinException(
                    "%s has no column %s. Results need Input.%s, WorkerId and Answer.%s"
                        .formatted(file, names[0], Batch.TASK, Batch.FIELD)));
  }

  private Optional<IntFunction<String>> column(String name) {
    for (int c = 0; c < table.fields().size(); c++) {
      if (table.fields().get(c).name().equalsIgnoreCase(name)) {
        Column column = table.table().column(c);
        return Optional.of(row -> Objects.toString(column.get(row), "").strip());
      }
    }
    return Optional.empty();
  }
}
