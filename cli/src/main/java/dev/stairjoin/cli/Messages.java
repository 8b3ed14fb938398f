package dev.stairjoin.cli;

import com.google.common.base.Throwables;
import dev.stairjoin.cli.output.Text;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Writes to standard error. Messages quote users' data, which must not steer the terminal. */
record Messages(PrintWriter err, ProgressBar progress, boolean verbose) {
  void note(String message) {
    progress.clear();
    err.println(Text.harmless(message));
  }

  void error(String message, @Nullable Throwable cause) {
    note("stairjoin: " + message);
    if (verbose && cause != null) {
      note(Throwables.getStackTraceAsString(cause).replace("\t", "    ").stripTrailing());
    }
  }
}
