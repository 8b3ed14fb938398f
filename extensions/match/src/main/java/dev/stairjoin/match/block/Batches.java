package dev.stairjoin.match.block;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.storage.Progress;

/** Runs a long loop on all cores, and reports its progress from the calling thread. */
public final class Batches {
  private static final int STEPS = 100;
  private static final int LEAST = 256;

  private Batches() {}

  /** Runs {@code body} over consecutive pieces of {@code 0 <= i < size}. */
  public static void run(String task, int size, Progress progress, Parallel.Range body) {
    int piece = Math.max(LEAST, size / (STEPS * Parallel.CORES));
    for (int done = 0; done < size; done += piece * Parallel.CORES) {
      progress.update(task, done, size);
      int start = done;
      Parallel.each(
          Parallel.CORES,
          part ->
              body.run(
                  Math.min(size, start + part * piece),
                  Math.min(size, start + (part + 1) * piece)));
    }
    progress.update(task, size, size);
  }
}
