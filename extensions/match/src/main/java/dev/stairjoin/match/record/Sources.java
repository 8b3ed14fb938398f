package dev.stairjoin.match.record;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.storage.CsvOptions;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads sources from data files. Every value stays the text that was written. */
public final class Sources {
  private static final Set<String> ID_WORDS = Set.of("id", "key", "ref", "uuid", "guid");

  private Sources() {}

  /**
   * Reads the arguments {@code FILE}, {@code FOLDER} and {@code name=FILE}.
   *
   * @param id the column of ids, where {@code a=b} gives its names in different files. By default
   *     it is {@code id}, or else the first column with a name like {@code hotel_id} and no empty
   *     or repeated value. A file with neither has its rows numbered from 1
   * @throws StairjoinException if a file is unreadable, or an id is missing or repeated
   */
  public static List<Source> read(List<String> arguments, @Nullable String id, Progress progress) {
    return DataFiles.resolve(arguments).stream().map(file -> read(file, id, progress)).toList();
  }

  private static Source read(DataFile file, @Nullable String id, Progress progress) {
    LoadedTable table = asText(file).load(progress);
    List<String> columns = new ArrayList<>(table.fields().stream().map(Field::name).toList());
    List<String[]> cells = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      cells.add(texts(table.table().column(c), table.fields().get(c).type()));
    }
    String path = file.path().toString();
    int key = id == null ? usualId(columns, cells) : Headers.require(path, columns, id, "--id");
    String[] ids = key == Attribute.NONE ? null : cells.remove(key);
    if (ids != null) {
      check(ids, path, Headers.shown(columns.remove(key)));
    }
    List<Entry> entries = new ArrayList<>();
    for (int row = 0; row < table.table().size(); row++) {
      List<String> values = new ArrayList<>(cells.size());
      for (String[] column : cells) {
        values.add(column[row]);
      }
      entries.add(new Entry(ids == null ? String.valueOf(row + 1) : ids[row].strip(), values));
    }
    return new Source(file.tableName(), columns, entries);
  }

  private static DataFile asText(DataFile file) {
    return file.options() instanceof CsvOptions
        ? new DataFile(file.tableName(), file.path(), CsvOptions.of(Map.of("all_text", "true")))
        : file;
  }

  /** Returns a column's cells, with one string for all that are equal. */
  private static String[] texts(Column column, FieldType type) {
    Map<Object, String> known = new HashMap<>();
    String[] texts = new String[column.size()];
    for (int row = 0; row < texts.length; row++) {
      Object value = column.get(row);
      texts[row] = value == null ? "" : known.computeIfAbsent(value, v -> text(v, type));
    }
    return texts;
  }

  /** Only Parquet has types other than text. */
  private static String text(Object value, FieldType type) {
    return switch (type) {
      case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
      case TIME -> LocalTime.ofNanoOfDay((Integer) value * 1_000_000L).toString();
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.ofEpochMilli((Long) value), ZoneOffset.UTC).toString();
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BOOLEAN, BIGINT, DOUBLE, VARCHAR -> value.toString();
    };
  }

  private static int usualId(List<String> columns, List<String[]> cells) {
    for (int c = 0; c < columns.size(); c++) {
      if (Headers.same(columns.get(c), "id")) {
        return c;
      }
    }
    for (int c = 0; c < columns.size(); c++) {
      List<String> words = Kind.words(columns.get(c));
      boolean named =
          columns.get(c).matches(".*[a-z]I[dD]")
              || (!words.isEmpty() && ID_WORDS.contains(words.get(words.size() - 1)));
      if (named && firstBad(cells.get(c)) < 0) {
        return c;
      }
    }
    return Attribute.NONE;
  }

  /** Returns the first row whose id is empty or repeats an earlier one, or -1. */
  private static int firstBad(String[] ids) {
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < ids.length; row++) {
      if (ids[row].isBlank() || !seen.add(ids[row].strip())) {
        return row;
      }
    }
    return -1;
  }

  private static void check(String[] ids, String path, String column) {
    int row = firstBad(ids);
    if (row < 0) {
      return;
    }
    String id = ids[row].strip();
    if (id.isEmpty()) {
      throw new StairjoinException(
          "%s: record %d has no id in the column '%s'. Fill it in, or name another column with --id"
              .formatted(path, row + 1, column));
    }
    int first = 0;
    while (!ids[first].strip().equals(id)) {
      first++;
    }
    throw new StairjoinException(
        ("%s: the id '%s' is repeated in the column '%s', in records %d and %d."
                + " Give each record its own id, or name another column with --id")
            .formatted(path, Headers.shown(id), column, first + 1, row + 1));
  }
}
