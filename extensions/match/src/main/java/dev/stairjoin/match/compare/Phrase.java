package dev.stairjoin.match.compare;

/** A value of one field as words, shared by all records that have it. */
final class Phrase {
  final Word[] words;

  /** The words with nothing between them. */
  final String joined;

  /** The distinct records with these letters, however they are spaced. */
  int count;

  Phrase(Word[] words, String joined) {
    this.words = words;
    this.joined = joined;
  }

  boolean isEmpty() {
    return words.length == 0;
  }

  boolean has(String text) {
    for (Word word : words) {
      if (word.text.equals(text)) {
        return true;
      }
    }
    return false;
  }
}
