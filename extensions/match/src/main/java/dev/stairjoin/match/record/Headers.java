package dev.stairjoin.match.record;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Finds columns by the names that users give them. */
final class Headers {
  private static final int SHOWN_CHARACTERS = 200;

  private Headers() {}

  /** Returns whether two names differ only in letter case, accents, spaces and punctuation. */
  static boolean same(String one, String other) {
    String plain = String.join("", Words.of(one));
    return plain.isEmpty()
        ? one.equalsIgnoreCase(other)
        : plain.equals(String.join("", Words.of(other)));
  }

  /** Returns the place of the column that a name, or one of the names in a=b, stands for. */
  static int require(String file, List<String> columns, String names, String option) {
    List<String> choices = new ArrayList<>(List.of(names));
    Splitter.on('=').trimResults().split(names).forEach(choices::add);
    for (BiPredicate<String, String> test :
        List.<BiPredicate<String, String>>of(String::equalsIgnoreCase, Headers::same)) {
      for (String name : choices) {
        for (int c = 0; c < columns.size(); c++) {
          if (test.test(columns.get(c), name)) {
            return c;
          }
        }
      }
    }
    throw new StairjoinException(
        "%s has no column '%s' for %s. It has %s. Where files name a column differently, write %s a=b"
            .formatted(file, shown(names), option, shown(String.join(", ", columns)), option));
  }

  /** Returns users' text as it may stand in a message. */
  static String shown(String text) {
    return CharMatcher.javaIsoControl()
        .replaceFrom(Ascii.truncate(text, SHOWN_CHARACTERS, "..."), ' ');
  }
}
