package dev.stairjoin.text.extract;

import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The distinct words of a document, in lower case: over a corpus, its content summary. */
public final class WordsExtractor implements Extractor {
  @Override
  public String name() {
    return "words";
  }

  @Override
  public List<String> fields() {
    return List.of("word");
  }

  @Override
  public List<Tuple> extract(Document document) {
    Map<String, Tuple> tuples = new LinkedHashMap<>();
    Words.visit(
        document.text(),
        (word, start, end) ->
            tuples.computeIfAbsent(
                word,
                unused -> new Tuple(List.of(word), null, document.text().substring(start, end))));
    return List.copyOf(tuples.values());
  }
}
