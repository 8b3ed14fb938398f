package dev.stairjoin.match.compare;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The little that the matcher knows of language. A large file's word counts say the rest. */
final class Lexicon {
  private static final Set<String> FILLERS =
      Set.copyOf(words("the and of at in on by for with de la le les el du der die das und y et"));

  private static final Set<String> LEGAL_FORMS =
      Set.copyOf(
          words("ltd limited inc incorporated llc plc co company corp corporation gmbh ag sa"));

  private static final Set<String> COMMON =
      Set.copyOf(
          words(
              "hotel inn restaurant cafe bar pub shop store"
                  + " street st road rd avenue ave lane ln drive dr boulevard blvd square sq way"
                  + " rue via calle strasse str mr mrs ms"));

  private static final Pattern ORDINAL = Pattern.compile("\\d+(st|nd|rd|th)");
  private static final Map<String, String> NUMBERS = new HashMap<>();

  static {
    for (String series :
        List.of(
            "one two three four five six seven eight nine ten",
            "first second third fourth fifth sixth seventh eighth ninth tenth",
            "- ii iii iv - - vii viii")) {
      List<String> numbers = words(series);
      for (int i = 0; i < numbers.size(); i++) {
        NUMBERS.put(numbers.get(i), String.valueOf(i + 1));
      }
    }
  }

  private Lexicon() {}

  /** Returns whether a word says little even where the records are too few to show it. */
  static boolean isCommon(String word) {
    return COMMON.contains(word) || isFiller(word);
  }

  static double weight(String word) {
    return isCommon(word) ? 0.25 : 1;
  }

  /** Returns whether a word is an article, a legal form or the like, which comes and goes. */
  static boolean isFiller(String word) {
    return FILLERS.contains(word) || LEGAL_FORMS.contains(word);
  }

  /** Drops "the", "and" and closing legal forms from a name that has other words. */
  static List<String> withoutTrimmings(List<String> name) {
    int end = name.size();
    while (end > 1 && LEGAL_FORMS.contains(name.get(end - 1))) {
      end--;
    }
    List<String> rest =
        name.stream().limit(end).filter(w -> !w.equals("the") && !w.equals("and")).toList();
    return rest.isEmpty() ? name : rest;
  }

  /** Spells 2nd, second, two and II as 2. */
  static String canonical(String word) {
    if (Word.DIGITS.matches(word.charAt(0))) {
      return ORDINAL.matcher(word).matches() ? word.substring(0, word.length() - 2) : word;
    }
    return NUMBERS.getOrDefault(word, word);
  }

  private static List<String> words(String text) {
    return Splitter.on(' ').splitToList(text);
  }
}
