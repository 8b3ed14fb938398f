package dev.stairjoin.jdbc.text;

/** Turns growing offsets into lines and columns, counted from 1 as the parser counts them. */
public final class Positions {
  private final String text;
  private int at;
  private int line = 1;
  private int lineStart;

  public Positions(String text) {
    this.text = text;
  }

  public void advanceTo(int offset) {
    for (; at < offset; at++) {
      char c = text.charAt(at);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1))) {
        line++;
        lineStart = at + 1;
      }
    }
  }

  public int line() {
    return line;
  }

  public int column() {
    return at - lineStart + 1;
  }
}
