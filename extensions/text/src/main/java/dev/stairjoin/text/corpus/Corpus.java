package dev.stairjoin.text.corpus;

import java.util.List;

/**
 * Documents in a fixed order. Keep a corpus between queries to reuse its index, which lives on the
 * heap and is built when a run first needs it. Safe to share between threads.
 */
public final class Corpus {
  private final List<Document> documents;

  public Corpus(List<Document> documents) {
    this.documents = List.copyOf(documents);
  }

  public int size() {
    return documents.size();
  }

  public Document get(int position) {
    return documents.get(position);
  }

  /** How many documents hold a word that the {@code words} extractor returned. Exact. */
  public int documentFrequency(String word) {
    return (int) documents.stream().filter(each -> Words.of(each.text()).contains(word)).count();
  }
}
