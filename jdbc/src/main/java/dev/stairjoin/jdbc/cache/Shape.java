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
      appendGap(sql.substring(copied, token.start()), skeleton);
      if (number || (token.kind() == Token.Kind.STRING && first == '\'')) {
        // The blanks keep a placeholder from fusing with its neighbour into some other token.
        skeleton.append(number ? " 0 " : " '' ");
        literals.add(token);
      } else {
        skeleton.append(sql, token.start(), token.end());
      }
      copied = token.end();
      hasParameters |= first == '?';
    }
    appendGap(sql.substring(copied), skeleton);
    return new Shape(sql, skeleton.toString(), literals, hasParameters);
  }

  /** Leaves out block comments, in which clients put trace ids. A hint is no comment. */
  private static void appendGap(String gap, StringBuilder skeleton) {
    boolean comment = gap.contains("/*") && !gap.contains("/*+");
    skeleton.append(!comment ? gap : gap.contains("\n") ? "\n" : " ");
  }

  String literal(int index) {
    return literals.get(index).text(sql);
  }
}
