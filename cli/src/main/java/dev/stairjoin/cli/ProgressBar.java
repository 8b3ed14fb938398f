package dev.stairjoin.cli;

import dev.stairjoin.cli.output.Text;
import dev.stairjoin.storage.Progress;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One line on a terminal for all the files being loaded, once they have taken a while. */
final class ProgressBar implements Progress {
  private static final long DELAY = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int CELLS = 24;
  private static final int MAX_NAMES_LENGTH = 30;
  private static final String ERASE_LINE = "\r\033[K";

  private record Load(long done, long total) {}

  private final PrintWriter err;
  private final BooleanSupplier terminalCheck;
  private final Map<String, Load> loads = new LinkedHashMap<>();
  private @Nullable Boolean onTerminal;
  private long nextDraw;
  private boolean drawn;

  ProgressBar(PrintWriter err, BooleanSupplier terminalCheck) {
    this.err = err;
    this.terminalCheck = terminalCheck;
  }

  @Override
  public synchronized void update(String table, long doneBytes, long totalBytes) {
    long now = System.nanoTime();
    if (loads.isEmpty()) {
      nextDraw = now + DELAY;
    }
    loads.put(table, new Load(doneBytes, totalBytes));
    long done = 0;
    long total = 0;
    for (Load load : loads.values()) {
      done += load.done();
      total += load.total();
    }
    if (done >= total) {
      clear();
    } else if (now - nextDraw >= 0) {
      nextDraw = now + INTERVAL;
      draw((double) done / total);
    }
  }

  synchronized void clear() {
    loads.clear();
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
      String names = Text.harmless(String.join(", ", loads.keySet())).replace('\n', ' ');
      int filled = (int) (share * CELLS);
      err.printf(
          "%sLoading %s [%s%s] %d%%",
          ERASE_LINE,
          names.length() > MAX_NAMES_LENGTH ? "data" : names,
          "#".repeat(filled),
          " ".repeat(CELLS - filled),
          (int) (share * 100));
      drawn = true;
    }
  }
}
