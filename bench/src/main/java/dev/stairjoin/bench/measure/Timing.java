package dev.stairjoin.bench.measure;

import com.google.common.math.Quantiles;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The median time of a repeated task.
 *
 * @param answer that of run 0, whose literal is the same on every engine; null after a timeout
 */
record Timing(double seconds, @Nullable Object answer) {
  private static final int MOST_RUNS = 20_000;

  /** A run this long gains nothing from warming up. */
  private static final double LONG_RUN_SECONDS = 5;

  /** Something to time, which returns its answer. */
  interface Task {
    Object run(int run) throws Exception;
  }

  /** Repeats a task for a while. The first half of the runs is the warm-up. */
  static Timing of(Task task, int leastRuns, double budgetSeconds) throws Exception {
    long start = System.nanoTime();
    Object answer = task.run(0);
    List<Double> times = new ArrayList<>(List.of(since(start)));
    double left = times.get(0) > LONG_RUN_SECONDS ? 0 : budgetSeconds;
    while (times.size() < leastRuns || (left > 0 && times.size() < MOST_RUNS)) {
      start = System.nanoTime();
      task.run(times.size());
      double seconds = since(start);
      times.add(seconds);
      left -= seconds;
    }
    return new Timing(
        Quantiles.median().compute(times.subList(times.size() / 2, times.size())), answer);
  }

  /** As {@link #of}, for a rival, whose running out of time is a result and not a failure. */
  static Timing orTimeout(Task task, double budgetSeconds, int timeoutSeconds) throws Exception {
    long start = System.nanoTime();
    try {
      return of(task, 1, budgetSeconds);
    } catch (SQLException e) {
      if (since(start) < timeoutSeconds) {
        throw e;
      }
      return new Timing(timeoutSeconds, null);
    }
  }

  boolean timedOut() {
    return answer == null;
  }

  private static double since(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
