package dev.stairjoin.storage;

/** A fault in a file's text. Whoever knows the file and the start of the chunk adds them. */
final class BadLine extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long line;
  private final String reason;

  BadLine(long line, String reason) {
    super(reason);
    this.line = line;
    this.reason = reason;
  }

  long line() {
    return line;
  }

  String reason() {
    return reason;
  }

  BadLine after(long lines) {
    return new BadLine(lines + line, reason);
  }
}
