package dev.stairjoin.match.record;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.CsvOptions;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads sources from data files. Every value stays the text that was written. */
public final class Sources {
  private Sources() {}

  /**
   * Reads the arguments {@code FILE}, {@code FOLDER} and {@code name=FILE}.
   *
   * @param id the column of ids, where {@code a=b} gives its names in different files. By default
   *     it is the one that is plainly so named, and a file without one has its rows numbered from 1
   * @throws StairjoinException if a file is unreadable, or an id is missing or repeated
   */
  public static List<Source> read(List<String> arguments, @Nullable String id, Progress progress) {
    return DataFiles.resolve(arguments).stream().map(file -> read(file, id, progress)).toList();
  }

  private static Source read(DataFile file, @Nullable String id, Progress progress) {
    LoadedTable table =
        new DataFile(file.tableName(), file.path(), CsvOptions.of(Map.of("all_text", "true")))
            .load(progress);
    List<String> columns = new ArrayList<>(table.fields().stream().map(Field::name).toList());
    int key = find(columns, id == null ? "id" : id);
    if (key < 0 && id != null) {
      throw new StairjoinException("%s has no column '%s'".formatted(file.path(), id));
    }
    List<Entry> entries = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < table.table().size(); row++) {
      List<String> values = new ArrayList<>();
      for (int c = 0; c < columns.size(); c++) {
        values.add(Objects.toString(table.table().column(c).get(row), ""));
      }
      String own = key < 0 ? String.valueOf(row + 1) : values.remove(key);
      if (own.isEmpty() || !seen.add(own)) {
        throw new StairjoinException("%s repeats the id '%s'".formatted(file.path(), own));
      }
      entries.add(new Entry(own, values));
    }
    if (key >= 0) {
      columns.remove(key);
    }
    return new Source(file.tableName(), columns, entries);
  }

  static int find(List<String> columns, String names) {
    for (int c = 0; c < columns.size(); c++) {
      if (List.of(names.split("=")).stream().anyMatch(columns.get(c)::equalsIgnoreCase)) {
        return c;
      }
    }
    return Attribute.NONE;
  }
}
