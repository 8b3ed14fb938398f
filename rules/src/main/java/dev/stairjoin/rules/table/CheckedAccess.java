package dev.stairjoin.rules.table;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.input.RowLayout;
import dev.stairjoin.core.input.SortedAccess;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A host's rows, cut down to the columns in use, and held to the extremes that it declared. */
record CheckedAccess(SortedAccess host, RowLayout layout) implements SortedAccess {
  @Override
  public long rowCount() {
    return host.rowCount();
  }

  @Override
  public RowCursor rows() {
    return project(host.rows(), row -> {});
  }

  @Override
  public RowCursor rows(ColumnOrder order, @Nullable Object floor) {
    Extremes declared = host.extremes(order.column());
    return project(host.rows(order, floor), row -> check(row[order.column()], declared));
  }

  @Override
  public @Nullable Extremes extremes(int column) {
    return host.extremes(column);
  }

  @Override
  public boolean sorts(ColumnOrder order) {
    return host.sorts(order);
  }

  @Override
  public void close() {
    host.close();
  }

  private void check(@Nullable Object value, @Nullable Extremes declared) {
    ColumnOrder rising = new ColumnOrder(0, false, true);
    if (declared == null
        || (value == null
            ? declared.mayHoldNull()
            : rising.allows(declared.min(), value) && rising.allows(value, declared.max()))) {
      return;
    }
    throw new StairjoinException(
        "Table %s returned %s, but declared values from %s to %s%s"
            .formatted(
                layout.name(),
                value == null ? "NULL" : value,
                declared.min(),
                declared.max(),
                declared.mayHoldNull() ? "" : " and no NULL"));
  }

  private RowCursor project(RowCursor rows, Consumer<@Nullable Object[]> check) {
    int[] columns = layout.columns().stream().mapToInt(Integer::intValue).toArray();
    return new RowCursor() {
      @Override
      public @Nullable Object @Nullable [] next() {
        @Nullable Object[] row = rows.next();
        if (row == null) {
          return null;
        }
        check.accept(row);
        @Nullable Object[] used = new Object[columns.length];
        for (int i = 0; i < used.length; i++) {
          used[i] = row[columns[i]];
        }
        return used;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
