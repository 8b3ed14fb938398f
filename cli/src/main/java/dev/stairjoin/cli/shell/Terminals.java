package dev.stairjoin.cli.shell;

import java.io.IOException;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Tells which standard streams are terminals. */
public final class Terminals {
  /** JLine's provider that works through {@code stty}, and so needs no native code. */
  static final String PROVIDER = "exec";

  private Terminals() {}

  /** Returns whether both input and output are. Some JDKs have a console even on a pipe. */
  @SuppressWarnings("SystemConsoleNull")
  public static boolean isConsole() {
    return System.console() != null && is(SystemStream.Input) && is(SystemStream.Output);
  }

  public static boolean isError() {
    return is(SystemStream.Error);
  }

  private static boolean is(SystemStream stream) {
    try {
      return TerminalProvider.load(PROVIDER).isSystemStream(stream);
    } catch (IOException e) {
      return false;
    }
  }
}
