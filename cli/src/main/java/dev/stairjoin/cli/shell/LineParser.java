package dev.stairjoin.cli.shell;

import dev.stairjoin.jdbc.text.Script;
import java.util.List;
import java.util.Locale;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when the input is complete, and which name the cursor is in. */
final class LineParser implements Parser {
  /** What an input asks for. */
  enum Command {
    SQL,
    HELP,
    EXIT
  }

  static Command command(String input) {
    return switch (input.replace(";", "").strip().toLowerCase(Locale.ROOT)) {
      case "exit", "quit", "\\q" -> Command.EXIT;
      case "help", "\\?" -> Command.HELP;
      default -> Command.SQL;
    };
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && command(line) == Command.SQL
        && !Script.split(line).terminated()) {
      throw new EOFError(-1, -1, "The statement has no semicolon yet");
    }
    int start = cursor;
    while (start > 0 && Character.isJavaIdentifierPart(line.charAt(start - 1))) {
      start--;
    }
    return new Word(line, cursor, line.substring(start, cursor));
  }

  /** SQL has no escapes outside quotes, so a backslash stays in the text. */
  @Override
  public boolean isEscapeChar(char c) {
    return false;
  }

  private record Word(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      String name = candidate.toString();
      return complete && !name.matches("TOP-K|[\\p{L}_][\\p{L}\\d_$]*")
          ? '"' + name.replace("\"", "\"\"") + '"'
          : name;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
