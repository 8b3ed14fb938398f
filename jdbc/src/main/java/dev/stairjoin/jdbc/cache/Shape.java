package dev.stairjoin.jdbc.cache;

import dev.stairjoin.jdbc.text.SqlScanner;
import dev.stairjoin.jdbc.text.Token;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement's text, split into its numbers and strings and the rest. Finding it takes no parser.
 *
 * @param skeleton the text with every number replaced by {@code 0} and every string by {@code ''}
 */
public record Shape(String sql, String skeleton, List<Token> literals, boolean hasParameters) {
  public static Shape of(String sql) {
    StringBuilder skeleton = new StringBuilder(sql.length());
    List<Token> literals = new ArrayList<>();
    boolean hasParameters = false;
    int copied = 0;
    SqlScanner scanner = new SqlScanner(sql);
    for (Token token = scanner.next(); token != null; token = scanner.next()) {
      char first = sql.charAt(token.start());
      boolean number = token.kind() == Token.Kind.NUMBER;
      if (number || (token.kind() == Token.Kind.STRING && first == '\'')) {
        // The blanks keep a placeholder from fusing with its neighbour into some other token.
        skeleton.append(sql, copied, token.start()).append(number ? " 0 " : " '' ");
        copied = token.end();
        literals.add(token);
      }
      hasParameters |= first == '?';
    }
    skeleton.append(sql, copied, sql.length());
    return new Shape(sql, skeleton.toString(), literals, hasParameters);
  }

  String literal(int index) {
    return literals.get(index).text(sql);
  }
}
