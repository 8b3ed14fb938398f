package dev.stairjoin.core;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits loops over the machine's cores, through the common fork-join pool. */
public final class Parallel {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Below this many cheap steps, waking another thread costs more than it saves. */
  private static final int GRAIN = 1 << 14;

  private static final ThreadLocal<Boolean> CONFINED = ThreadLocal.withInitial(() -> false);

  private Parallel() {}

  /** Runs a task with all its loops on this thread, for a host that shares out the cores itself. */
  public static <T> T confined(Supplier<T> task) {
    boolean before = CONFINED.get();
    CONFINED.set(true);
    try {
      return task.get();
    } finally {
      CONFINED.set(before);
    }
  }

  /** The body of a loop over {@code from <= i < to}. */
  @FunctionalInterface
  public interface Range {
    void run(int from, int to);
  }

  /** Returns how many threads a loop of so many cheap steps deserves. */
  public static int parts(long steps) {
    return steps < 2 * GRAIN || CONFINED.get() ? 1 : (int) Math.min(CORES, steps / GRAIN);
  }

  /** Runs {@code task} for each of {@code 0 <= part < parts}, and waits for all. */
  public static void each(int parts, IntConsumer task) {
    if (parts == 1 || CONFINED.get()) {
      for (int part = 0; part < parts; part++) {
        task.accept(part);
      }
      return;
    }
    Failure failure = new Failure();
    IntStream.range(0, parts).parallel().forEach(part -> failure.guard(() -> task.accept(part)));
    failure.rethrow();
  }

  /** Starts a short task on another core. The supplier returned waits for its result. */
  public static <T> Supplier<T> start(Supplier<T> task) {
    if (CONFINED.get()) {
      return Suppliers.memoize(task::get);
    }
    Failure failure = new Failure();
    List<T> result = new ArrayList<>(1);
    ForkJoinTask<?> running =
        ForkJoinTask.adapt(() -> failure.guard(() -> result.add(task.get()))).fork();
    return () -> {
      running.join();
      failure.rethrow();
      return result.get(0);
    };
  }

  /** Runs {@code body} over consecutive pieces of {@code from <= i < to}, and waits for all. */
  public static void ranges(int from, int to, Range body) {
    long length = (long) to - from;
    int parts = parts(length);
    each(
        parts,
        part ->
            body.run(
                from + (int) (length * part / parts), from + (int) (length * (part + 1) / parts)));
  }

  /**
   * Carries an exception across threads as it is. The pool would make a copy without its message.
   */
  private static final class Failure {
    private volatile @Nullable Throwable thrown;

    void guard(Runnable task) {
      try {
        if (thrown == null) {
          task.run();
        }
      } catch (RuntimeException | Error e) {
        thrown = e;
      }
    }

    void rethrow() {
      Throwable failure = thrown;
      if (failure != null) {
        Throwables.throwIfUnchecked(failure);
      }
    }
  }
}
