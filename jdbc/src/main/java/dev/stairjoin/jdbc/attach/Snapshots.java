package dev.stairjoin.jdbc.attach;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.rules.naive.Variables;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.storage.database.Database;
import dev.stairjoin.storage.database.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/**
 * The one snapshot of each database that a run of a statement reads. They end with the run, whether
 * or not the operators in between close their inputs.
 */
public final class Snapshots implements AutoCloseable {
  private static final String VARIABLE = "stairjoin.snapshots";

  private final DataContext outer;
  private final Map<Database, Snapshot> open = new LinkedHashMap<>();

  private Snapshots(DataContext outer) {
    this.outer = outer;
  }

  /** Returns a plan's rows. Each enumeration has snapshots of its own. */
  public static Enumerable<@Nullable Object[]> run(
      DataContext context, Function<DataContext, Enumerable<@Nullable Object[]>> plan) {
    return ArrayRows.enumerable(() -> new Snapshots(context).cursor(plan));
  }

  /** Returns a plan's analysis, followed by the queries that it sent. */
  public static String analyze(DataContext context, Function<DataContext, String> plan) {
    try (Snapshots snapshots = new Snapshots(context)) {
      StringBuilder text = new StringBuilder(plan.apply(snapshots.context()));
      snapshots.open.forEach(
          (database, snapshot) -> {
            text.append("Rows fetched from ").append(database.name()).append(":\n");
            snapshot
                .fetched()
                .forEach((sql, rows) -> text.append("  " + rows + " by " + sql + "\n"));
          });
      return text.toString();
    }
  }

  static Snapshots in(DataContext context) {
    return (Snapshots) requireNonNull(context.get(VARIABLE));
  }

  synchronized Snapshot of(Database database) {
    return open.computeIfAbsent(
        database, unused -> new Snapshot(database, ArrayRows.cancelFlag(outer)));
  }

  private DataContext context() {
    return new Variables(outer, Map.of(VARIABLE, this));
  }

  /** Starts the plan with the first row, so that a failure to start closes the cursor too. */
  private RowCursor cursor(Function<DataContext, Enumerable<@Nullable Object[]>> plan) {
    return new RowCursor() {
      private @Nullable Enumerator<@Nullable Object[]> rows;

      @Override
      public @Nullable Object @Nullable [] next() {
        if (rows == null) {
          rows = plan.apply(context()).enumerator();
        }
        return rows.moveNext() ? rows.current() : null;
      }

      @Override
      public void close() {
        Snapshots.this.close(); // First, which spares closing each cursor by a round trip.
        if (rows != null) {
          rows.close();
        }
      }
    };
  }

  @Override
  public synchronized void close() {
    open.values().forEach(Snapshot::close);
  }
}
