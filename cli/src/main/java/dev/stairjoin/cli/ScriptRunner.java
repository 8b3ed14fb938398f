package dev.stairjoin.cli;

import dev.stairjoin.cli.output.Format;
import dev.stairjoin.cli.shell.Shell;
import dev.stairjoin.jdbc.text.Script;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs statements in order and prints their results, as far as the first that fails. */
final class ScriptRunner implements Shell.Backend {
  private final Statement statement;
  private final Format format;
  private final Writer out;
  private final Messages messages;

  private boolean printed;

  ScriptRunner(Connection connection, Format format, Writer out, Messages messages)
      throws SQLException {
    this.statement = connection.createStatement();
    this.format = format;
    this.out = out;
    this.messages = messages;
  }

  /**
   * Returns whether every statement succeeded.
   *
   * @param source the name of the script's file, if it has one
   */
  boolean run(String script, @Nullable String source) throws IOException {
    return run(script, source, false);
  }

  @Override
  public void enter(String input) throws IOException {
    printed = false;
    run(input, null, true);
  }

  @Override
  public void cancel() {
    try {
      statement.cancel();
    } catch (SQLException e) {
      messages.error(String.valueOf(e.getMessage()), e);
    }
  }

  private boolean run(String script, @Nullable String source, boolean summarize)
      throws IOException {
    List<Script.Piece> pieces = Script.split(script).statements();
    for (Script.Piece piece : pieces) {
      try {
        long start = System.nanoTime();
        String outcome = execute(piece.sql());
        if (summarize) {
          double seconds = (System.nanoTime() - start) / 1e9;
          messages.note(String.format(Locale.ROOT, "(%s, %.3f s)", outcome, seconds));
        }
      } catch (SQLException e) {

        out.flush();
        String message = locate(String.valueOf(e.getMessage()), piece, source, pieces.size());
        messages.error(message, e);
        return false;
      }
    }
    return true;
  }

  private String execute(String sql) throws SQLException, IOException {
    boolean isQuery = statement.execute(sql);
    long rows = statement.getLargeUpdateCount();
    if (isQuery) {
      if (printed && format == Format.TABLE) {
        out.write('\n');
      }
      printed = true;
      rows = format.print(statement.getResultSet(), out);
      out.flush();
    }
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      messages.note("stairjoin: warning: " + w.getMessage());
    }
    return rows == 0 && !isQuery ? "done" : rows + (rows == 1 ? " row" : " rows");
  }

  /** Makes a position in the statement one in the script, or else says where the statement is. */
  private static String locate(
      String message, Script.Piece piece, @Nullable String source, int statements) {
    String prefix = source == null ? "" : source + ": ";
    Matcher position =
        Pattern.compile("^((?:Syntax error|Error) at line )(\\d+), column (\\d+)").matcher(message);
    if (position.find()) {
      int line = Integer.parseInt(position.group(2));
      int column = Integer.parseInt(position.group(3)) + (line == 1 ? piece.column() - 1 : 0);
      return prefix
          + position.replaceFirst("$1" + (line + piece.line() - 1) + ", column " + column);
    }
    return statements == 1
        ? prefix + message
        : "%sStatement at line %s, column %s: %s"
            .formatted(prefix, piece.line(), piece.column(), message);
  }
}
