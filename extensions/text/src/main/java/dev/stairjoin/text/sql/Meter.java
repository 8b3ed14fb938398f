package dev.stairjoin.text.sql;

import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.storage.Progress;
import dev.stairjoin.text.optimizer.Request;
import java.util.concurrent.TimeUnit;

/**
 * Tells the connection how near its target an extraction is. As the run's cancel check it does so
 * also while nothing advances, so that a bar shows during indexing or a slow first call.
 */
final class Meter implements Request.Listener, Runnable {
  private static final int STEPS = 1000;
  private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);

  private final String task;
  private final Progress progress;
  private final Runnable cancelCheck;
  private volatile long step;
  private volatile long told;

  Meter(String task, Run run) {
    this.task = task;
    progress = run.progress();
    cancelCheck = run.cancelCheck();
    tell(0);
  }

  @Override
  public void progress(long processed, long tuples, double done) {
    // The last step is kept for the end, which an estimate may reach too early.
    tell((long) (done * (STEPS - 1)));
  }

  @Override
  public void run() {
    cancelCheck.run();
    if (System.nanoTime() - told > INTERVAL) {
      tell(step);
    }
  }

  void finish() {
    tell(STEPS);
  }

  private void tell(long reached) {
    step = reached;
    told = System.nanoTime();
    progress.update(task, reached, STEPS);
  }
}
