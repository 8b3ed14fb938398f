package dev.stairjoin.jdbc.attach;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.input.CursorSource;
import dev.stairjoin.core.input.RowLayout;
import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.SortedAccess.Extremes;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.storage.database.RemoteTable;
import dev.stairjoin.storage.database.TableAccess;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.jspecify.annotations.Nullable;

/** The run-time side of an {@link AttachedScan}. */
public final class AttachedReader {
  private final RemoteTable table;
  private final RowLayout layout;
  private final List<RemoteFilter> filters;
  private final int confidence;

  AttachedReader(RemoteTable table, RowLayout layout, List<RemoteFilter> filters, int confidence) {
    this.table = table;
    this.layout = layout;
    this.filters = filters;
    this.confidence = confidence;
  }

  Source open(DataContext context, RowSpace space) {
    return new CursorSource(layout, access(context), space);
  }

  /** Returns the scan's columns, row by row. Generated code calls this. */
  public Enumerable<@Nullable Object[]> rows(DataContext context) {
    return ArrayRows.enumerable(access(context)::rows);
  }

  private TableAccess access(DataContext context) {
    TableAccess access =
        new TableAccess(
            Snapshots.in(context).of(table.database()),
            table,
            layout.columns(),
            RemoteFilter.bind(true, filters, context));
    Extremes ends = confidence < 0 ? null : access.extremes(confidence);
    if (ends != null) {
      check(ends.min());
      check(ends.max());
    }
    return access;
  }

  private void check(@Nullable Object value) {
    if (value instanceof Number p && !(p.doubleValue() >= 0 && p.doubleValue() <= 1)) {
      throw new StairjoinException(
          "Confidence %s in table %s, column %s, is not between 0 and 1. To rank by a score that is not a probability, use CONFIDENCE BY"
              .formatted(value, table.label(), table.columns().get(confidence).name()));
    }
  }
}
