package dev.stairjoin.storage.database;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Passes a cancellation on to a database, while the thread that would notice it is waiting. */
final class Watchdog {
  private static final int PERIOD_MILLIS = 50;

  /** After so many requests to cancel, the server is taken to be unreachable. */
  private static final int PATIENCE = 20;

  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1, new ThreadFactoryBuilder().setDaemon(true).setNameFormat("stairjoin-cancel").build());

  static {
    TIMER.setRemoveOnCancelPolicy(true);
    TIMER.setKeepAliveTime(10, TimeUnit.SECONDS);
    TIMER.allowCoreThreadTimeOut(true);
  }

  private final Connection connection;
  private final AtomicBoolean canceled;
  private @Nullable Future<?> checks;
  private volatile @Nullable Statement running;
  private volatile boolean fired;
  private int requests;

  Watchdog(Connection connection, AtomicBoolean canceled) {
    this.connection = connection;
    this.canceled = canceled;
  }

  void start() {
    checks =
        TIMER.scheduleWithFixedDelay(
            this::check, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  void watch(Statement statement) {
    running = statement;
  }

  void stop() {
    running = null;
    if (checks != null) {
      checks.cancel(false);
    }
  }

  boolean hasFired() {
    return fired;
  }

  private void check() {
    if (!canceled.get()) {
      return;
    }
    fired = true;
    Statement statement = running;
    try {
      if (++requests > PATIENCE) {
        connection.abort(Runnable::run);
      } else if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      // The next check tries again.
    }
  }
}
