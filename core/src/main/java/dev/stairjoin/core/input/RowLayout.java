package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a {@link RowCursor} make a table. Columns that no field fills take no memory, and
 * must not be read.
 *
 * @param name what errors call the table
 * @param columns the table's column for each field of a row
 * @param types the type of each field
 */
public record RowLayout(String name, List<Integer> columns, List<ColumnType> types) {
  Table table(List<Column> fields, int size) {
    List<Column> all = blank(size);
    for (int field = 0; field < fields.size(); field++) {
      all.set(columns.get(field), fields.get(field));
    }
    return new Table(all, size);
  }

  /** Returns made-up rows, on which to evaluate an expression of one column. */
  Table sample(int column, List<@Nullable Object> values) {
    List<Column> all = blank(values.size());
    all.set(column, Column.of(types.get(columns.indexOf(column)), values));
    return new Table(all, values.size());
  }

  private List<Column> blank(int size) {
    int width = Collections.max(columns) + 1;
    return new ArrayList<>(Collections.nCopies(width, Column.rowNumbers(size)));
  }
}
