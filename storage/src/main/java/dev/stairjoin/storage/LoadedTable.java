package dev.stairjoin.storage;

import dev.stairjoin.core.column.Table;
import java.util.List;

/** A file's contents, with one field for each column. */
public record LoadedTable(List<Field> fields, Table table) {
  public LoadedTable {
    fields = List.copyOf(fields);
  }
}
