package dev.stairjoin.rules.table;

import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.join.Execution;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** Rows that are held in columns. A caller that knows this class takes the columns as they are. */
public final class TableRows extends AbstractEnumerable<@Nullable Object[]> {
  private final Supplier<Table> table;
  private final AtomicBoolean canceled;

  public TableRows(Supplier<Table> table, DataContext context) {
    this.table = table;
    this.canceled = ArrayRows.cancelFlag(context);
  }

  public Table table() {
    return table.get();
  }

  @Override
  public Enumerator<@Nullable Object[]> enumerator() {
    return ArrayRows.enumerable(() -> cursor(table())).enumerator();
  }

  private RowCursor cursor(Table rows) {
    return new RowCursor() {
      private int row;

      @Override
      public @Nullable Object @Nullable [] next() {
        Execution.poll(canceled);
        if (row == rows.size()) {
          return null;
        }
        @Nullable Object[] values = new Object[rows.columns().size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = rows.column(i).get(row);
        }
        row++;
        return values;
      }
    };
  }
}
