package dev.stairjoin.jdbc.text;

import java.util.ArrayList;
import java.util.List;

/**
 * SQL text cut at the semicolons outside quotes and comments.
 *
 * @param terminated whether no statement is still waiting for its semicolon
 */
public record Script(List<Piece> statements, boolean terminated) {
  /** One statement without its semicolon, and the line and column, from 1, where it starts. */
  public record Piece(String sql, int line, int column) {}

  public static Script split(String text) {
    List<Piece> statements = new ArrayList<>();
    SqlScanner scanner = new SqlScanner(text);
    Positions positions = new Positions(text);
    int start = -1;
    int end = 0;
    while (true) {
      Token token = scanner.next();
      if (token != null && text.charAt(token.start()) != ';') {
        start = start < 0 ? token.start() : start;
        end = token.end();
        continue;
      }
      if (start >= 0) {
        positions.advanceTo(start);
        statements.add(new Piece(text.substring(start, end), positions.line(), positions.column()));
      }
      if (token == null) {
        return new Script(statements, start < 0);
      }
      start = -1;
    }
  }
}
