package dev.stairjoin.text.extract;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Document;

/**
 * A document's text that counts how often a matcher reads it. The JDK's matcher cannot be
 * interrupted, so this is where a match is cancelled, and where runaway backtracking ends.
 */
final class MeteredText implements CharSequence {
  private static final int READS_PER_CHECK = 1 << 16;

  /** Some seconds of matching. A count, unlike a time limit, fails alike on every machine. */
  private static final long MOST_READS = 500_000_000;

  private static final long MORE_READS_PER_CHARACTER = 1000;

  private final Document document;
  private final String text;
  private final Runnable cancelCheck;
  private long reads;

  MeteredText(Document document, Runnable cancelCheck) {
    this.document = document;
    this.text = document.text();
    this.cancelCheck = cancelCheck;
  }

  @Override
  public char charAt(int index) {
    if (++reads % READS_PER_CHECK == 0) {
      check();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }

  private void check() {
    cancelCheck.run();
    if (reads > MOST_READS + MORE_READS_PER_CHARACTER * text.length()) {
      throw new StairjoinException(
          "The pattern backtracks too much in document %s. Avoid nested repeats such as (a+)+, and bound .* as in .{0,80}"
              .formatted(document.id()));
    }
  }
}
