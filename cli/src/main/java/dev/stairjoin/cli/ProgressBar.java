package dev.stairjoin.cli;

import com.google.common.base.Ascii;
import dev.stairjoin.cli.output.Text;
import dev.stairjoin.storage.Progress;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One line on a terminal for all the tasks under way, once they have taken a while. */
final class ProgressBar implements Progress {
  private static final long DELAY = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int CELLS = 24;
  private static final int MAX_LABEL_LENGTH = 40;
  private static final String ERASE_LINE = "\r\033[K";

  private record Task(long done, long total) {}

  private final PrintWriter err;
  private final BooleanSupplier terminalCheck;
  private final Map<String, Task> tasks = new LinkedHashMap<>();
  private @Nullable Boolean onTerminal;
  private long nextDraw;
  private boolean drawn;

  ProgressBar(PrintWriter err, BooleanSupplier terminalCheck) {
    this.err = err;
    this.terminalCheck = terminalCheck;
  }

  @Override
  public synchronized void update(String label, long taskDone, long taskTotal) {
    long now = System.nanoTime();
    if (tasks.isEmpty()) {
      nextDraw = now + DELAY;
    }
    tasks.put(label, new Task(taskDone, taskTotal));
    long done = 0;
    long total = 0;
    for (Task task : tasks.values()) {
      done += task.done();
      total += task.total();
    }
    if (done >= total) {
      clear();
    } else if (now - nextDraw >= 0) {
      nextDraw = now + INTERVAL;
      draw((double) done / total);
    }
  }

  synchronized void clear() {
    tasks.clear();
    if (drawn) {
      drawn = false;
      err.append(ERASE_LINE).flush();
    }
  }

  private void draw(double share) {
    if (onTerminal == null) {
      onTerminal = terminalCheck.getAsBoolean();
    }
    if (onTerminal) {
      String labels = Text.harmless(String.join(", ", tasks.keySet())).replace('\n', ' ');
      int filled = (int) (share * CELLS);
      err.printf(
          "%s%s [%s%s] %d%%",
          ERASE_LINE,
          Ascii.truncate(labels, MAX_LABEL_LENGTH, "..."),
          "#".repeat(filled),
          " ".repeat(CELLS - filled),
          (int) (share * 100));
      drawn = true;
    }
  }
}
