package dev.stairjoin.core.column;

import java.util.IdentityHashMap;

/** The columns of a {@link TableFile} by falling score, with NULLs last and ties in row order. */
public final class StoredOrder {
  private final Column rows;
  private final IdentityHashMap<Column, Column> sorted = new IdentityHashMap<>();

  StoredOrder(Column rows) {
    this.rows = rows;
  }

  void put(Column column, Column inOrder) {
    sorted.put(column, inOrder);
  }

  /** Returns in this order a table of the file's rows, which may have further columns. */
  public Table of(Table table) {
    return new Table(
        table.columns().stream().map(c -> sorted.getOrDefault(c, c.select(rows))).toList(),
        table.size());
  }
}
