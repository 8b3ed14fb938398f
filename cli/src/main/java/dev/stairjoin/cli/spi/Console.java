package dev.stairjoin.cli.spi;

import dev.stairjoin.storage.Progress;
import java.io.Writer;

/** What a subcommand writes to. */
public interface Console {
  /**
   * Returns standard output, which is for results alone. It is buffered, and flushed at the end.
   */
  Writer out();

  /** Writes a line to standard error, without any character that could steer the terminal. */
  void note(String message);

  /** Returns the progress bar, which shows only on a terminal. */
  Progress progress();
}
