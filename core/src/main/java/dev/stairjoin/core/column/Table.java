package dev.stairjoin.core.column;

import java.util.List;

/** Columns of {@code size} rows each. */
public record Table(List<Column> columns, int size) {
  public Table {
    columns = List.copyOf(columns);
  }

  /** Whether the rows are in a file, so that nothing may take heap for each of them. */
  public boolean isMapped() {
    return columns.stream().anyMatch(Column::isMapped);
  }

  public Column column(int index) {
    return columns.get(index);
  }
}
