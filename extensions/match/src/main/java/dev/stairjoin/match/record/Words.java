package dev.stairjoin.match.record;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Splits text into words without letter case, accents or punctuation. */
public final class Words {
  /** What people type where they have no value. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("n/a", "#n/a", "null", "nan", "none", "unknown", "\\n", "tbd");

  private static final CharMatcher SILENT =
      CharMatcher.inRange('\u0300', '\u036f').or(CharMatcher.anyOf("'`"));
  private static final Splitter SPACES = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private Words() {}

  /** Returns the words, or none for a placeholder such as N/A. An ideograph is a word. */
  public static List<String> of(String text) {
    String plain = fold(text);
    return PLACEHOLDERS.contains(plain.strip()) ? List.of() : split(plain);
  }

  /** Returns what stands between spaces, less its punctuation: KX-TG93/B gives kxtg93b. */
  public static List<String> chunks(String text) {
    return SPACES.splitToStream(fold(text)).map(chunk -> String.join("", split(chunk))).toList();
  }

  private static List<String> split(String plain) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < plain.length(); ) {
      int c = plain.codePointAt(i);
      i += Character.charCount(c);
      if (Character.isIdeographic(c)) {
        flush(word, words);
        words.add(Character.toString(c));
      } else if (Character.isDigit(c)) {
        word.append(Character.digit(c, 10));
      } else if (Character.isAlphabetic(c)) {
        word.appendCodePoint(c);
      } else {
        flush(word, words);
      }
    }
    flush(word, words);
    return words;
  }

  private static void flush(StringBuilder word, List<String> words) {
    if (!word.isEmpty()) {
      words.add(word.toString());
      word.setLength(0);
    }
  }

  private static String fold(String text) {
    String plain = text;
    if (!CharMatcher.ascii().matchesAllOf(text)) {
      // Decomposing frees the accents of any script. Lucene knows the letters that have none: ø, ß.
      char[] letters = Normalizer.normalize(text, Normalizer.Form.NFKD).toCharArray();
      char[] folded = new char[4 * letters.length];
      plain =
          new String(
              folded, 0, ASCIIFoldingFilter.foldToASCII(letters, 0, folded, 0, letters.length));
    }
    return SILENT.removeFrom(plain).toLowerCase(Locale.ROOT);
  }
}
