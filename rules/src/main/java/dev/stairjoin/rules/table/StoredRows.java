package dev.stairjoin.rules.table;

import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.input.SortedAccess;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** One scan of a table in its {@link StoredOrder}, which all cursors of an execution share. */
final class StoredRows implements SortedAccess {
  private final StoredOrder stored;
  private final ColumnOrder order;
  private final Enumerator<@Nullable Object[]> scan;
  private final List<@Nullable Object[]> read = new ArrayList<>();
  private boolean ended;

  StoredRows(StoredOrder stored, Enumerable<@Nullable Object[]> rows) {
    this.stored = stored;
    this.order = stored.order();
    this.scan = rows.enumerator();
  }

  @Override
  public long rowCount() {
    return stored.rowCount();
  }

  @Override
  public RowCursor rows() {
    int[] next = {0};
    return () -> row(next[0]++);
  }

  @Override
  public RowCursor rows(ColumnOrder wanted, @Nullable Object floor) {
    return rows();
  }

  @Override
  public @Nullable Extremes extremes(int column) {
    Number far = stored.cutOff() != null ? stored.cutOff() : stored.declaredEnd();
    if (column != order.column() || far == null) {
      return null;
    }
    Object near = null;
    @Nullable Object[] row;
    for (int i = 0; near == null && (row = row(i)) != null; i++) {
      near = row[column];
    }
    if (near == null) {
      return null;
    }
    return order.descending()
        ? new Extremes(far, near, mayHoldNull())
        : new Extremes(near, far, mayHoldNull());
  }

  @Override
  public boolean sorts(ColumnOrder wanted) {
    return wanted.descending() == order.descending()
        && (wanted.nullsFirst() == order.nullsFirst() || !mayHoldNull());
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      scan.close();
    }
  }

  private boolean mayHoldNull() {
    if (stored.cutOff() != null || !stored.field().getType().isNullable()) {
      return false;
    }
    @Nullable Object[] first = row(0);
    return !order.nullsFirst() || (first != null && first[order.column()] == null);
  }

  /** Returns a row by its place among those that the cut-off leaves, or null past the last. */
  private @Nullable Object @Nullable [] row(int index) {
    while (index >= read.size() && !ended) {
      if (!scan.moveNext()) {
        close();
        break;
      }
      @Nullable Object[] row = scan.current();
      Object value = row[order.column()];
      if (stored.cutOff() == null || (value != null && order.allows(value, stored.cutOff()))) {
        read.add(row.clone());
      } else if (value != null || !order.nullsFirst()) {
        close();
      }
    }
    return index < read.size() ? read.get(index) : null;
  }
}
