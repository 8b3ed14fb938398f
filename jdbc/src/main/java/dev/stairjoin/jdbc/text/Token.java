package dev.stairjoin.jdbc.text;

/** The characters {@code start <= i < end} of some SQL text. */
public record Token(Kind kind, int start, int end) {
  /** What a token is. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    /** One character that belongs to no other kind. */
    SYMBOL,
    /** A string, quoted name or comment that runs into the end of the text. */
    UNCLOSED
  }

  public String text(String sql) {
    return sql.substring(start, end);
  }
}
