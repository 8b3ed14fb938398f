package dev.stairjoin.text.program;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a buffered stream that are not blank. Unlike a reader's, they have a limit. */
record Lines(InputStream stream, int mostBytes) {
  /** Returns null at the end. A line past the limit comes in pieces. */
  byte @Nullable [] next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = stream.read(); next >= 0; next = stream.read()) {
      if (next == '\n' && line.size() > 0) {
        break;
      }
      if (line.size() > 0 || !Character.isWhitespace(next)) {
        line.write(next);
      }
      if (line.size() > mostBytes) {
        break;
      }
    }
    return line.size() == 0 ? null : line.toByteArray();
  }

  boolean isCut(byte[] line) {
    return line.length > mostBytes;
  }
}
