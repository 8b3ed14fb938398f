package dev.stairjoin.jdbc;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.result.Row;
import dev.stairjoin.rules.physical.JoinEnumerator;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import org.apache.calcite.avatica.util.AbstractCursor;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** Steps through a plan's rows, and releases the plan's resources as soon as they end. */
final class RowCursor extends AbstractCursor {
  private final Execution execution;
  private Enumerator<@Nullable Object[]> rows;
  private long remaining;
  private @Nullable Row row;

  /** The first row, until the client asks for it. */
  private @Nullable Row pending;

  RowCursor(Enumerator<@Nullable Object[]> rows, long maxRows, Execution execution) {
    this.rows = rows;
    this.remaining = maxRows;
    this.execution = execution;
  }

  /** Computes the first row, so that most failures come from {@code execute}. */
  void start() {
    pending = fetch();
  }

  boolean hasPending() {
    return pending != null;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean next() {
    Row next = pending == null ? fetch() : pending;
    pending = null;
    // A join hands out one object for all rows, and a store costs a garbage collector's barrier.
    if (next != row) {
      row = next;
    }
    return next != null;
  }

  private @Nullable Row fetch() {
    boolean found = false;
    try {
      if (remaining > 0 && execution.isCancelled()) {
        throw new CancellationException();
      }
      if (remaining-- <= 0 || !rows.moveNext()) {
        return null;
      }
      Row next = rows instanceof JoinEnumerator join ? join.row() : Row.of(rows.current());
      found = true;
      return next;
    } finally {
      if (!found) {
        close();
      }
    }
  }

  /** Returns a value of the current row. Columns count from 0. */
  @Nullable Object value(int column) throws SQLException {
    Object value = rowWith(column).get(column);
    wasNull[0] = value == null;
    return value;
  }

  /** As {@link Row#unboxedType}. */
  ColumnType unboxedType(int column) throws SQLException {
    return rowWith(column).unboxedType(column);
  }

  /** As {@link Row#bits}. */
  long bits(int column) throws SQLException {
    wasNull[0] = false;
    return rowWith(column).bits(column);
  }

  private Row rowWith(int column) throws SQLException {
    Row current = row;
    if (current == null) {
      throw new SQLException("There is no current row", "24000");
    }
    if (column < 0 || column >= current.width()) {
      throw new SQLException("There is no column " + (column + 1), "07009");
    }
    return current;
  }

  @Override
  protected Getter createGetter(int column) {
    return new AbstractGetter() {
      @Override
      public @Nullable Object getObject() throws SQLException {
        return value(column);
      }
    };
  }

  @Override
  public void close() {
    Enumerator<@Nullable Object[]> open = rows;
    rows = Linq4j.emptyEnumerator();
    remaining = 0;
    row = null;
    pending = null;
    execution.finish();
    open.close();
  }
}
