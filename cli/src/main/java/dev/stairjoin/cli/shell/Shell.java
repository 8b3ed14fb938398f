package dev.stairjoin.cli.shell;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.Objects;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal, with history and completion. */
public final class Shell {
  private static final String HELP =
      """
      End each statement with a semicolon. Tab completes, Ctrl-R searches the history,
      Ctrl-C cancels, and Ctrl-D or "exit" leaves.

        SHOW TABLES;
        DESCRIBE r;
        SELECT r.a, s.c, CONF() FROM r JOIN s ON r.b = s.b TOP-K 10;
        SELECT r.a, s.c, CONF() FROM r JOIN s ON r.b = s.b CONFIDENCE THRESHOLD 0.5;
        EXPLAIN ANALYZE SELECT ...;
      """;

  private Shell() {}

  /** Runs what the user enters. */
  public interface Backend {
    void enter(String input) throws IOException;

    /** Stops the running statement. Called from another thread. */
    void cancel();
  }

  public static void run(Connection connection, Backend backend, String banner) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider(Terminals.PROVIDER)
            .encoding(StandardCharsets.UTF_8)
            .build()) {
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .history(new DiscreetHistory())
              .parser(new LineParser())
              .completer(new NameCompleter(connection))
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
      terminal.writer().println(banner + "Type \"help\" for help.");
      try {
        reader.setVariable(LineReader.HISTORY_FILE, historyFile());
      } catch (IOException e) {
        terminal.writer().println("The history will not be kept: cannot write " + e.getMessage());
      }
      terminal.handle(Terminal.Signal.INT, signal -> backend.cancel());
      loop(reader, backend);
    }
  }

  private static void loop(LineReader reader, Backend backend) throws IOException {
    while (true) {
      String input;
      try {
        input = reader.readLine("stairjoin> ");
      } catch (UserInterruptException e) {
        continue;
      } catch (EndOfFileException e) {
        return;
      }
      switch (LineParser.command(input)) {
        case EXIT -> {
          return;
        }
        case HELP -> reader.getTerminal().writer().print(HELP);
        case SQL -> backend.enter(input);
      }
    }
  }

  /** Statements may quote private data, so only the owner may enter the folder. */
  private static Path historyFile() throws IOException {
    String state = Objects.requireNonNullElse(System.getenv("XDG_STATE_HOME"), "");
    Path base =
        state.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local", "state")
            : Path.of(state);
    return Files.createDirectories(
            base.resolve("stairjoin"),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        .resolve("history");
  }
}
