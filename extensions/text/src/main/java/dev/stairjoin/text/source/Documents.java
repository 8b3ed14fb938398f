package dev.stairjoin.text.source;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source as one execution read it. */
public final class Documents {
  private final Corpus corpus;
  private final IdentityHashMap<Document, @Nullable Object> ids = new IdentityHashMap<>();

  Documents(Corpus corpus, List<@Nullable Object> ids) {
    this.corpus = corpus;
    for (int i = 0; i < corpus.size(); i++) {
      this.ids.put(corpus.get(i), ids.get(i));
    }
  }

  public Corpus corpus() {
    return corpus;
  }

  /** Returns the value in the source by which a document of the corpus is known. */
  public @Nullable Object id(Document document) {
    return ids.get(document);
  }
}
