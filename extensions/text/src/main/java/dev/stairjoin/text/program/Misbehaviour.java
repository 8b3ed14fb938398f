package dev.stairjoin.text.program;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;

/** What a program did wrong, as the rest of a sentence that starts with its name. */
final class Misbehaviour extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int MOST_QUOTED = 200;

  Misbehaviour(String predicate) {
    super(predicate);
  }

  /** Returns the start of something that a program printed, in a form that is safe to show. */
  static String quote(String output) {
    String start = Ascii.truncate(output.strip(), MOST_QUOTED, "...");
    return CharMatcher.javaIsoControl().replaceFrom(start, ' ');
  }
}
