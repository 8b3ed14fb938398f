package dev.stairjoin.core.input;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.column.Table;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Buffers a cursor into columns, as far as it is read. It opens the cursor on the first read and
 * closes it at its end. A row out of order is an error, since the join would lose results.
 */
final class CursorInput implements RankedInput, AutoCloseable {
  private final RowLayout layout;
  private final @Nullable ColumnOrder order;
  private final int orderField;
  private final Supplier<RowCursor> opener;
  private final List<SpillingBuilder> fields;
  private @Nullable RowCursor cursor;
  private @Nullable Object last;
  private int count;
  private boolean ended;

  /** The cursor promises {@code order}, or if that is null, none. */
  CursorInput(
      RowLayout layout, @Nullable ColumnOrder order, Supplier<RowCursor> opener, RowSpace space) {
    this.layout = layout;
    this.order = order;
    this.orderField = order == null ? -1 : layout.columns().indexOf(order.column());
    this.opener = opener;
    this.fields = space.columns(layout.types());
  }

  @Override
  public int size() {
    return ended ? count : UNKNOWN_SIZE;
  }

  @Override
  public Table prefix(int rows) {
    while (count < rows && !ended) {
      if (cursor == null) {
        cursor = opener.get();
      }
      @Nullable Object[] row = cursor.next();
      if (row == null) {
        ended = true;
        close();
      } else {
        add(row);
      }
    }
    return layout.table(fields.stream().map(SpillingBuilder::build).toList(), count);
  }

  private void add(@Nullable Object[] row) {
    if (order != null) {
      if (count > 0 && !order.allows(last, row[orderField])) {
        throw new StairjoinException(
            "Table %s did not return its rows in %s order: %s came after %s, in row %d"
                .formatted(
                    layout.name(),
                    order.descending() ? "descending" : "ascending",
                    row[orderField],
                    last,
                    count + 1));
      }
      last = row[orderField];
    }
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).add(row[i]);
    }
    count++;
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
    }
  }
}
