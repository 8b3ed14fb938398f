package dev.stairjoin.text.source;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the corpora of recent sources, and so their indexes. Every statement reads its source and
 * compares the texts themselves: that costs little beside indexing, and unlike a time stamp it
 * holds for views and databases too.
 */
public final class Corpora {
  private static final int MOST_KEPT = 8;

  private final Map<String, Corpus> recent =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MOST_KEPT)
          .softValues()
          .<String, Corpus>build()
          .asMap();

  /** Blank documents are left out, so that nobody pays for them. */
  public Documents read(Source source, Run run) {
    Corpus known = recent.get(source.label());
    List<Document> documents = new ArrayList<>();
    List<@Nullable Object> ids = new ArrayList<>();
    Runnable cancelCheck = run.cancelCheck();
    source.read(
        run,
        (id, document) -> {
          cancelCheck.run();
          if (!document.text().isBlank()) {
            int at = documents.size();
            // Sharing what is unchanged keeps one copy of it on the heap.
            boolean same = known != null && at < known.size() && known.get(at).equals(document);
            documents.add(same ? requireNonNull(known).get(at) : document);
            ids.add(id);
          }
        });
    Corpus corpus = known != null && holds(known, documents) ? known : new Corpus(documents);
    recent.put(source.label(), corpus);
    return new Documents(corpus, ids);
  }

  private static boolean holds(Corpus corpus, List<Document> documents) {
    return corpus.size() == documents.size()
        && IntStream.range(0, corpus.size()).allMatch(i -> corpus.get(i).equals(documents.get(i)));
  }
}
