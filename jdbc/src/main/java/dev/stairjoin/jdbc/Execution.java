package dev.stairjoin.jdbc;

import dev.stairjoin.jdbc.session.Command;
import dev.stairjoin.jdbc.session.Result;
import dev.stairjoin.jdbc.session.Session;
import dev.stairjoin.jdbc.session.StatementWarnings;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.avatica.AvaticaStatement;
import org.jspecify.annotations.Nullable;

/** One run of a statement, from its start to its last row. It owns the timeout. */
final class Execution {
  /** What the caller's JDBC method can return. */
  enum Expect {
    ROWS,
    COUNT,
    EITHER
  }

  /** The rows of a query, or else the count of an update. */
  record Outcome(@Nullable StairjoinResultSet rows, long count) {}

  private final AtomicBoolean cancelFlag;
  private final int timeoutSeconds;
  private @Nullable Future<?> alarm;
  private boolean finished;
  private boolean timedOut;

  private Execution(AtomicBoolean cancelFlag, int timeoutSeconds) {
    this.cancelFlag = cancelFlag;
    this.timeoutSeconds = timeoutSeconds;
  }

  /** Compiles and runs a command, for a query as far as its first row. */
  static Outcome run(
      AvaticaStatement statement,
      AtomicBoolean cancelFlag,
      Supplier<Command> compiler,
      List<@Nullable Object> parameters,
      Expect expect)
      throws SQLException {
    Execution execution = new Execution(cancelFlag, statement.getQueryTimeout());
    Session session = ((StairjoinConnection) statement.connection).session();
    StatementWarnings warnings = session.warnings(cancelFlag);
    warnings.clear();
    execution.start();
    try {
      Command command = compiler.get();
      check(command, expect);
      Result result = command.execute(parameters, cancelFlag);
      session.takeWarnings().forEach(warnings::add);
      if (result instanceof Result.Rows rows) {
        return new Outcome(StairjoinResultSet.open(statement, rows, execution), -1);
      }
      execution.finish();
      return new Outcome(null, ((Result.Count) result).count());
    } catch (SQLException e) {
      execution.finish();
      throw e;
    } catch (RuntimeException | Error e) {
      throw execution.fail(e);
    }
  }

  private static void check(Command command, Expect expect) throws SQLException {
    if (expect == Expect.ROWS && command.rowType() == null) {
      throw new SQLException("This statement returns no rows: use execute or executeUpdate");
    }
    if (expect == Expect.COUNT && command.rowType() != null) {
      throw new SQLException("This statement returns rows: use execute or executeQuery");
    }
  }

  private synchronized void start() {
    cancelFlag.set(false);
    if (timeoutSeconds > 0) {
      alarm = Timer.INSTANCE.schedule(this::timeOut, timeoutSeconds, TimeUnit.SECONDS);
    }
  }

  private synchronized void timeOut() {
    if (!finished) {
      timedOut = true;
      cancelFlag.set(true);
    }
  }

  boolean isCancelled() {
    return cancelFlag.get();
  }

  synchronized void finish() {
    finished = true;
    if (alarm != null) {
      alarm.cancel(false);
    }
  }

  /** Ends the run. Once it is cancelled, that is the reason, whatever the operators threw. */
  synchronized SQLException fail(Throwable failure) {
    finish();
    if (timedOut) {
      return new SQLTimeoutException(
          "The statement ran past its timeout of " + timeoutSeconds + " s", "57014", failure);
    }
    return isCancelled()
        ? new SQLException("The statement was cancelled", "57014", failure)
        : Errors.translate(failure);
  }

  /** Has a thread only while some timeout is pending. */
  private static final class Timer {
    static final ScheduledThreadPoolExecutor INSTANCE =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "stairjoin-timeout");
              thread.setDaemon(true);
              return thread;
            });

    static {
      INSTANCE.setRemoveOnCancelPolicy(true);
      INSTANCE.setKeepAliveTime(10, TimeUnit.SECONDS);
      INSTANCE.allowCoreThreadTimeOut(true);
    }
  }
}
