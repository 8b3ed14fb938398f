package dev.stairjoin.storage.database;

import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.input.SortedAccess;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a database's table, from the rows that may pass a filter. */
public final class TableAccess implements SortedAccess {
  private final Snapshot snapshot;
  private final RemoteTable table;
  private final List<Integer> columns;
  private final Condition filter;
  private final Selects selects;

  public TableAccess(
      Snapshot snapshot, RemoteTable table, List<Integer> columns, Condition filter) {
    this.snapshot = snapshot;
    this.table = table;
    this.columns = columns;
    this.filter = filter;
    this.selects = new Selects(table);
  }

  @Override
  public long rowCount() {
    return table.rowCount();
  }

  @Override
  public RowCursor rows() {
    Sql all = selects.rows(columns, filter, List.of());
    return new RemoteCursor(snapshot, table, columns, List.of(all), false);
  }

  /** Databases disagree on where NULLs sort, and an index has them at one end, so they go apart. */
  @Override
  public RowCursor rows(ColumnOrder order, @Nullable Object floor) {
    int column = order.column();
    Sql known =
        floor == null
            ? selects.nullTest(column, false)
            : selects.before(column, order.descending(), floor);
    List<Sql> queries = new ArrayList<>();
    queries.add(
        selects
            .rows(columns, filter, List.of(known))
            .between("", selects.orderBy(column, order.descending())));
    if (floor == null && probe(column).mayHoldNull()) {
      Sql nulls = selects.rows(columns, filter, List.of(selects.nullTest(column, true)));
      queries.add(order.nullsFirst() ? 0 : 1, nulls);
    }
    return new RemoteCursor(snapshot, table, columns, queries, true);
  }

  /** Covers the whole table, whatever the filter, which takes three probes of an index. */
  @Override
  public @Nullable Extremes extremes(int column) {
    return column < table.identityColumn() && table.columns().get(column).type().isOrdered()
        ? probe(column)
        : null;
  }

  private Extremes probe(int column) {
    Sql min = selects.aggregate("MIN", column);
    Sql max = selects.aggregate("MAX", column);
    Sql nulls =
        selects.rows(List.of(column), Condition.ANY, List.of(selects.nullTest(column, true)));
    Snapshot.Call<Extremes> probes =
        () -> new Extremes(value(min, column), value(max, column), hasRow(nulls));
    return snapshot.extremes(min.text(), () -> snapshot.call(probes));
  }

  private @Nullable Object value(Sql query, int column) throws SQLException {
    try (PreparedStatement statement = snapshot.watch(query.prepare(snapshot.connection()));
        ResultSet row = statement.executeQuery()) {
      return row.next() ? RemoteCursor.read(table, column, row, 1) : null;
    }
  }

  private boolean hasRow(Sql query) throws SQLException {
    try (PreparedStatement statement = snapshot.watch(query.prepare(snapshot.connection()))) {
      statement.setMaxRows(1);
      return statement.executeQuery().next();
    }
  }
}
