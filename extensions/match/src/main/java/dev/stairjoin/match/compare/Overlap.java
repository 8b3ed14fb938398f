package dev.stairjoin.match.compare;

import java.util.Arrays;
import java.util.function.Predicate;

/**
 * How much of one phrase is found in another, in any order, allowing for slips, abbreviations and
 * words that are run together.
 */
final class Overlap {
  /** A word that the other record has in another field is all but left out. */
  private static final double MISPLACED = 0.15;

  /** How many words may be run together. */
  private static final int RUN = 4;

  private final Phrase phrase;

  /** For each word, how well it is found, from 0 to 1. */
  private final double[] found;

  private Overlap(Phrase phrase) {
    this.phrase = phrase;
    found = new double[phrase.words.length];
  }

  /** Both directions of a comparison. */
  record Both(Overlap one, Overlap other) {}

  static Both of(Phrase first, Phrase second) {
    Overlap one = new Overlap(first);
    Overlap other = new Overlap(second);
    one.findRuns(other);
    other.findRuns(one);
    // A word that is spoken for must not pass for a slip of another, too.
    double[] exactOne = one.found.clone();
    double[] exactOther = other.found.clone();
    for (int i = 0; i < exactOne.length; i++) {
      for (int j = 0; j < exactOther.length && exactOne[i] == 0; j++) {
        if (exactOther[j] == 0) {
          double resemblance = first.words[i].resemblance(second.words[j]);
          one.found[i] = Math.max(one.found[i], resemblance);
          other.found[j] = Math.max(other.found[j], resemblance);
        }
      }
    }
    return new Both(one, other);
  }

  /** Marks each word that equals one word of the other, or several in a row. */
  private void findRuns(Overlap other) {
    Word[] theirs = other.phrase.words;
    for (int i = 0; i < found.length; i++) {
      String word = phrase.words[i].text;
      for (int from = 0; from < theirs.length; from++) {
        int length = 0;
        int to = from;
        while (to < Math.min(theirs.length, from + RUN)
            && word.startsWith(theirs[to].text, length)) {
          length += theirs[to++].text.length();
        }
        if (length == word.length()) {
          found[i] = 1;
          Arrays.fill(other.found, from, to, 1);
        }
      }
    }
  }

  /** Returns the share of the phrase's weight that is found. */
  double share(Predicate<String> isElsewhere) {
    double all = 0;
    double shared = 0;
    for (int i = 0; i < found.length; i++) {
      Word word = phrase.words[i];
      shared += found[i] * word.weight;
      all += found[i] == 0 && isElsewhere.test(word.text) ? MISPLACED * word.weight : word.weight;
    }
    return shared / all;
  }

  /** Counts the words that the other record has nowhere, other than fillers. */
  int lacking(Predicate<String> isElsewhere) {
    int count = 0;
    for (int i = 0; i < found.length; i++) {
      String word = phrase.words[i].text;
      count += found[i] == 0 && !Lexicon.isFiller(word) && !isElsewhere.test(word) ? 1 : 0;
    }
    return count;
  }

  /** Words tend to come together, so all but the rarest count for half. */
  double surprise(Sheet sheet) {
    double most = 0;
    double sum = 0;
    for (int i = 0; i < found.length; i++) {
      Word word = phrase.words[i];
      if (found[i] > 0) {
        double own =
            found[i] * (Lexicon.isCommon(word.text) ? word.weight : sheet.surprise(word.count));
        most = Math.max(most, own);
        sum += own;
      }
    }
    return (most + sum) / 2;
  }
}
