package dev.stairjoin.rules.table;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.RankedTable;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.jspecify.annotations.Nullable;

/** The run-time side of a {@link ColumnScan}. */
public final class TableReader {
  private final ColumnTable source;
  private final String name;
  private final List<String> columnNames;
  private final List<Integer> columns;
  private final int confidence;

  TableReader(
      ColumnTable source,
      String name,
      List<String> columnNames,
      List<Integer> columns,
      int confidence) {
    this.source = source;
    this.name = name;
    this.columnNames = columnNames;
    this.columns = columns;
    this.confidence = confidence;
  }

  /** Returns the whole table, once its confidences, if the query uses them, have been checked. */
  public RankedTable open(DataContext context) {
    RankedTable table = source.in(context).ranked();
    if (confidence >= 0) {
      check(table.table().column(confidence));
    }
    return table;
  }

  /** Returns the scan's columns, row by row. Generated code calls this. */
  public Enumerable<@Nullable Object[]> rows(DataContext context) {
    Table table = open(context).table();
    Table read = new Table(columns.stream().map(table::column).toList(), table.size());
    return new TableRows(() -> read, context);
  }

  private void check(Column column) {
    ColumnStats stats = column.stats();
    if (!stats.hasNaN() && stats.min() >= 0 && stats.max() <= 1) {
      return;
    }
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row) && !(column.getDouble(row) >= 0 && column.getDouble(row) <= 1)) {
        throw new StairjoinException(
            "Confidence %s in row %d of table %s, column %s, is not between 0 and 1. To rank by a score that is not a probability, use CONFIDENCE BY"
                .formatted(column.get(row), row + 1, name, columnNames.get(confidence)));
      }
    }
  }
}
