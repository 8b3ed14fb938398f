package dev.stairjoin.storage.database;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.input.RowCursor;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The rows of some queries, end to end. A query is not sent until the one before it has ended. */
final class RemoteCursor implements RowCursor {
  /** Enough for a ranked join's first round. */
  private static final int FIRST_BATCH = 260;

  private static final int LARGEST_BATCH = 8192;

  private final Snapshot snapshot;
  private final RemoteTable table;
  private final List<Integer> columns;
  private final Queue<Sql> queries;
  private final boolean ranked;
  private final Deque<@Nullable Object[]> batch = new ArrayDeque<>();
  private Vendor.@Nullable Batches open;
  private int batchSize = FIRST_BATCH;
  private long fetched;

  /** The queries select {@code columns}, as {@link Selects#rows} does. */
  RemoteCursor(
      Snapshot snapshot,
      RemoteTable table,
      List<Integer> columns,
      List<Sql> queries,
      boolean ranked) {
    this.snapshot = snapshot;
    this.table = table;
    this.columns = columns;
    this.queries = new ArrayDeque<>(queries);
    this.ranked = ranked;
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    while (batch.isEmpty() && !queries.isEmpty()) {
      snapshot.run(this::fetch);
      snapshot.countFetched(queries.element(), batch.size());
      if (batch.size() < batchSize) {
        free();
        queries.remove();
      }
      fetched += batch.size();
      // A ranked read may stop at any row, and what is left of its last batch is wasted.
      batchSize = (int) Math.max(FIRST_BATCH, Math.min(LARGEST_BATCH, fetched / (ranked ? 2 : 1)));
    }
    return batch.poll();
  }

  private void fetch() throws SQLException {
    if (open == null) {
      open = table.database().vendor().open(snapshot, queries.element(), ranked);
    }
    ResultSet rows = open.next(batchSize);
    while (batch.size() < batchSize && rows.next()) {
      @Nullable Object[] row = new Object[columns.size()];
      int field = 1;
      for (int i = 0; i < row.length; i++) {
        boolean identity = columns.get(i) == table.identityColumn();
        row[i] = identity ? identity(rows, field) : read(table, columns.get(i), rows, field);
        field += identity ? table.key().size() : 1;
      }
      batch.add(row);
    }
  }

  /** Each part follows its length, so no two keys have the same text. */
  private String identity(ResultSet rows, int firstField) throws SQLException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < table.key().size(); i++) {
      String part = rows.getString(firstField + i);
      if (part == null) {
        throw new StairjoinException(
            "A row of table " + table.label() + " has a NULL primary key, so it has no identity");
      }
      text.append(part.length()).append(':').append(part);
    }
    return text.toString();
  }

  static @Nullable Object read(RemoteTable table, int column, ResultSet rows, int field)
      throws SQLException {
    RemoteColumn declared = table.columns().get(column);
    try {
      return declared.type().read(rows, field, declared.scale());
    } catch (ArithmeticException e) {
      throw new StairjoinException(
          "Column %s of table %s holds %.60s, which does not fit %s. Cast it in a view there"
              .formatted(
                  declared.name(),
                  table.label(),
                  rows.getString(field),
                  declared.type() == ValueType.WIDE_DECIMAL ? ValueType.DOUBLE : declared.type()),
          e);
    }
  }

  private void free() {
    if (open != null) {
      snapshot.free(open);
      open = null;
    }
  }

  @Override
  public void close() {
    queries.clear();
    batch.clear();
    free();
  }
}
