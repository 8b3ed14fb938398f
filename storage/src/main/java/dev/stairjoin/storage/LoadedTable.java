package dev.stairjoin.storage;

import dev.stairjoin.core.column.Table;
import java.util.List;

/**
 * A file's contents, with one field for each column.
 *
 * @param warnings what the user should know, such as the value that kept a column from being
 *     numeric
 */
public record LoadedTable(List<Field> fields, Table table, List<String> warnings) {
  public LoadedTable(List<Field> fields, Table table) {
    this(fields, table, List.of());
  }

  public LoadedTable {
    warnings = List.copyOf(warnings);
    fields = List.copyOf(fields);
  }
}
