package dev.stairjoin.text.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Documents in a fixed order. Keep a corpus between queries to reuse its index, which lives on the
 * heap and is built when a run first needs it. Safe to share between threads.
 */
public final class Corpus {
  private final List<Document> documents;
  private @Nullable Index index;

  public Corpus(List<Document> documents) {
    this.documents = List.copyOf(documents);
  }

  public int size() {
    return documents.size();
  }

  public Document get(int position) {
    return documents.get(position);
  }

  /** How many documents hold a word as {@link Words} spells it. Exact. */
  public int documentFrequency(String word) {
    return index(() -> {}).documentFrequency(word);
  }

  /** Builds the index on first use. If the check throws, the next use starts again. */
  public synchronized Index index(Runnable cancelCheck) {
    if (index == null) {
      LuceneLog.silenceAdvice();
      try {
        index = new Index(Indexer.index(documents, cancelCheck));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return index;
  }

  public synchronized boolean isIndexed() {
    return index != null;
  }
}
