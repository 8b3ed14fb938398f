package dev.stairjoin.bench.match;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Seeded choices, made-up words, and the slips that people make in copying them. */
final class Dice {
  private static final List<String> ONSETS =
      words("b br c ch d f g gr h k l m n p r s sh st t v w");
  private static final List<String> RIMES = words("a al an ar e el en er i in o ol on or u um ey");

  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  Random random() {
    return random;
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Favours low numbers as Zipf's law does. */
  int skewed(int bound) {
    return (int) (5 * Math.pow(1 + bound / 5.0, random.nextDouble())) - 5;
  }

  String pick(List<String> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns one of so many words of a vocabulary, the common ones most often. */
  String word(int vocabulary, int size) {
    return spell(vocabulary, skewed(size));
  }

  static String spell(int vocabulary, int number) {
    Random letters = new Random(new Random(1_000_003L * vocabulary + number).nextLong());
    StringBuilder word = new StringBuilder();
    for (int i = 2 + letters.nextInt(2); i > 0; i--) {
      word.append(ONSETS.get(letters.nextInt(ONSETS.size())));
      word.append(RIMES.get(letters.nextInt(RIMES.size())));
    }
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  String digits(int count) {
    StringBuilder digits = new StringBuilder();
    random.ints(count, 0, 10).forEach(digits::append);
    return digits.toString();
  }

  /** Drops, doubles, replaces or swaps a character, with some probability. */
  String slip(String text, double probability) {
    if (text.length() < 3 || !chance(probability)) {
      return text;
    }
    int at = below(text.length() - 1);
    char own = text.charAt(at);
    String other = Character.isDigit(own) ? digits(1) : String.valueOf((char) ('a' + below(26)));
    String next = text.substring(at + 1, at + 2);
    String written = pick(List.of(next, "" + own + own + next, other + next, next + own));
    return text.substring(0, at) + written + text.substring(at + 2);
  }

  String orMissing(String text, double probability) {
    return chance(probability) ? "" : text;
  }
}
