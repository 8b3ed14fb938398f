package dev.stairjoin.text.corpus;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The one definition of a word: a run of letters, digits and combining marks, in folded case. */
public final class Words {
  private Words() {}

  /** Receives each word with the place of its spelling in the text. */
  public interface Visitor {
    void word(String word, int start, int end);
  }

  public static List<String> of(String text) {
    List<String> words = new ArrayList<>();
    visit(text, (word, start, end) -> words.add(word));
    return words;
  }

  public static void visit(String text, Visitor visitor) {
    int start = 0;
    for (int at = 0; at <= text.length(); ) {
      int character = at < text.length() ? text.codePointAt(at) : ' ';
      int next = at + Character.charCount(character);
      if (!isPart(character)) {
        if (at > start) {
          visitor.word(fold(text.substring(start, at)), start, at);
        }
        start = next;
      }
      at = next;
    }
  }

  /**
   * Lower case, one character at a time and by way of upper case. Characters that a
   * case-insensitive pattern takes for equal fold alike, and a substring stays a substring.
   */
  public static String fold(String text) {
    if (CharMatcher.ascii().matchesAllOf(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    StringBuilder folded = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
      at += Character.charCount(character);
    }
    return folded.toString();
  }

  static boolean isPart(int character) {
    if (character < 128) {
      return Character.isLetterOrDigit(character);
    }
    int type = Character.getType(character);
    return Character.isLetterOrDigit(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }
}
