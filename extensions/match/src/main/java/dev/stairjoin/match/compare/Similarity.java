package dev.stairjoin.match.compare;

import com.google.common.collect.Sets;
import dev.stairjoin.match.record.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares two texts as the matcher compares names, but with no file to say what is rare. */
public final class Similarity {
  private Similarity() {}

  /** Returns a number from 0 for nothing in common to 1 for the same words in any order. */
  public static double of(String one, String other) {
    Phrase first = phrase(one);
    Phrase second = phrase(other);
    if (first.isEmpty() || second.isEmpty()) {
      return one.equalsIgnoreCase(other) ? 1 : 0;
    }
    if (first.joined.equals(second.joined)) {
      return 1;
    }
    Overlap.Both both = Overlap.of(first, second);
    Set<Integer> mine = trigrams(first);
    Set<Integer> theirs = trigrams(second);
    double cosine =
        Sets.intersection(mine, theirs).size() / Math.sqrt((double) mine.size() * theirs.size());
    return PhraseGauge.blend(
        both.one().share(word -> false), both.other().share(word -> false), cosine);
  }

  private static Phrase phrase(String text) {
    List<String> texts = Spelling.words(Kind.TEXT, text);
    Word[] words = texts.stream().map(Word::new).toArray(Word[]::new);
    for (Word word : words) {
      word.weight = (float) Lexicon.weight(word.text);
    }
    return new Phrase(words, String.join("", texts));
  }

  private static Set<Integer> trigrams(Phrase phrase) {
    return Vectors.trigrams(phrase.joined).boxed().collect(Collectors.toSet());
  }
}
