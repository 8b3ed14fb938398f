package dev.stairjoin.core;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Splits loops over the machine's cores, through the common fork-join pool. */
public final class Parallel {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Below this many cheap steps, waking another thread costs more than it saves. */
  private static final int GRAIN = 1 << 14;

  private Parallel() {}

  /** The body of a loop over {@code from <= i < to}. */
  @FunctionalInterface
  public interface Range {
    void run(int from, int to);
  }

  /** Returns how many threads a loop of so many cheap steps deserves. */
  public static int parts(long steps) {
    return (int) Math.max(1, Math.min(CORES, steps / GRAIN));
  }

  /** Runs {@code task} for each of {@code 0 <= part < parts}, and waits for all. */
  public static void each(int parts, IntConsumer task) {
    if (parts == 1) {
      task.accept(0);
    } else {
      IntStream.range(0, parts).parallel().forEach(task);
    }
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
}
