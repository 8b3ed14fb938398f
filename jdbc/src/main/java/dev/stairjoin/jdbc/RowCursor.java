package dev.stairjoin.jdbc;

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
  private @Nullable Object @Nullable [] row;

  /** The first row, until the client asks for it. */
  private @Nullable Object @Nullable [] pending;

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
  public boolean next() {
    row = null;
    row = pending == null ? fetch() : pending;
    pending = null;
    return row != null;
  }

  private @Nullable Object @Nullable [] fetch() {
    boolean found = false;
    try {
      if (remaining > 0 && execution.isCancelled()) {
        throw new CancellationException();
      }
      @Nullable Object[] next = remaining-- > 0 && rows.moveNext() ? rows.current() : null;
      found = next != null;
      return next;
    } finally {
      if (!found) {
        close();
      }
    }
  }

  /** Returns a value of the current row. Columns count from 0. */
  @Nullable Object value(int column) throws SQLException {
    @Nullable Object[] current = row;
    if (current == null) {
      throw new SQLException("There is no current row", "24000");
    }
    if (column < 0 || column >= current.length) {
      throw new SQLException("There is no column " + (column + 1), "07009");
    }
    Object value = current[column];
    wasNull[0] = value == null;
    return value;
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
