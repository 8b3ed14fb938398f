package dev.stairjoin.storage.database;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.input.SortedAccess.Extremes;
import dev.stairjoin.core.join.Execution;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One read-only transaction, in which a statement does all its reading of one database. After a
 * failure it reads no more, since a new transaction would see other rows.
 */
public final class Snapshot implements AutoCloseable {
  private final Database database;
  private final AtomicBoolean canceled;
  private final Connection connection;
  private final Watchdog watchdog;
  private final Map<String, Extremes> extremes = new HashMap<>();
  private final Map<String, Long> fetched = new LinkedHashMap<>();
  private @Nullable StairjoinException failure;
  private final Set<Statement> cursors = new HashSet<>();
  private int cursorCount;
  private boolean closed;

  /** Work that asks the database. */
  interface Call<T> {
    T run() throws SQLException;
  }

  /** A {@link Call} with no result. */
  interface Action {
    void run() throws SQLException;
  }

  /** Setting {@code canceled} stops whatever the database is doing for this snapshot. */
  public Snapshot(Database database, AtomicBoolean canceled) {
    this.database = database;
    this.canceled = canceled;
    this.connection = database.borrow();
    this.watchdog = new Watchdog(connection, canceled);
  }

  /** The text of each query for rows so far, and how many rows it has sent. */
  public Map<String, Long> fetched() {
    return fetched;
  }

  void countFetched(Sql query, int rows) {
    fetched.merge(query.text(), (long) rows, Long::sum);
  }

  /** A column's extremes cannot change within a snapshot, so they are probed once. */
  Extremes extremes(String column, Supplier<Extremes> probe) {
    return extremes.computeIfAbsent(column, unused -> probe.get());
  }

  Connection connection() {
    return connection;
  }

  int nextCursorNumber() {
    return ++cursorCount;
  }

  /** Takes on a cursor's statement, to close it at the end unless it is {@link #disown}ed. */
  <S extends Statement> S own(S statement) {
    cursors.add(statement);
    return statement;
  }

  void disown(Statement statement) throws SQLException {
    cursors.remove(statement);
    statement.close();
  }

  /** Names the statement that the current {@link #call} is about to run. */
  <S extends Statement> S watch(S statement) {
    watchdog.watch(statement);
    return statement;
  }

  synchronized <T> T call(Call<T> work) {
    Execution.poll(canceled);
    if (failure != null) {
      throw failure;
    }
    if (closed) {
      throw new StairjoinException("The result is closed");
    }
    watchdog.start();
    try {
      return work.run();
    } catch (SQLException e) {
      failure = database.error(isDisconnection(e) ? "Lost the connection to" : "Error in", e);
      throw failure;
    } finally {
      watchdog.stop();
    }
  }

  void run(Action work) {
    call(
        () -> {
          work.run();
          return this;
        });
  }

  /** Frees a cursor. It never fails: the next read, if there is one, will meet the fault. */
  synchronized void free(Vendor.Batches cursor) {
    if (!closed && failure == null && !canceled.get()) {
      try {
        run(cursor::close);
      } catch (StairjoinException e) {
        failure = e;
      }
    }
  }

  /** Class 08 is the standard's; 57P is what PostgreSQL sends as it ends a session. */
  private static boolean isDisconnection(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return e instanceof SQLNonTransientConnectionException
        || state.startsWith("08")
        || state.startsWith("57P");
  }

  /**
   * Ends the transaction. A connection that failed, or that a cancel may yet hit, is not reused.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (failure == null && !canceled.get() && !watchdog.hasFired()) {
        for (Statement statement : cursors) {
          statement.close(); // In SQLite, an unfinished query outlives its transaction.
        }
        connection.rollback();
        database.release(connection);
        return;
      }
    } catch (SQLException e) {
      // Closing the connection ends the transaction too.
    }
    Database.discard(connection);
  }
}
