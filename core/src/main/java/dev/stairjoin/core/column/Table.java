package dev.stairjoin.core.column;

import java.util.List;

/** Columns of {@code size} rows each. */
public record Table(List<Column> columns, int size) {
  public Table {
    columns = List.copyOf(columns);
  }

  public Column column(int index) {
    return columns.get(index);
  }
}
