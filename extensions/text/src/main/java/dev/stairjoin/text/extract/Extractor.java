package dev.stairjoin.text.extract;

import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import java.util.List;

/**
 * Finds tuples in a document. One run calls it from one thread, and at most once for a document. An
 * exception ends the run.
 */
public interface Extractor {
  /** What SQL and error messages call it. */
  String name();

  /** The names of a tuple's values. */
  List<String> fields();

  List<Tuple> extract(Document document);

  /**
   * What the optimizer calls. Override it if one call can take long.
   *
   * @param cancelCheck throws once the query is cancelled
   */
  default List<Tuple> extract(Document document, Runnable cancelCheck) {
    return extract(document);
  }

  /** The share of its tuples that are right: the confidence of those that state none. */
  default double precision() {
    return 1;
  }

  /** The share of the true tuples that it finds when it reads every document. */
  default double recall() {
    return 1;
  }

  /** The price of one call, where retrieving a document costs 1. */
  default double cost() {
    return 100;
  }

  /**
   * Words or phrases that useful documents tend to contain. They say where to look first, and a
   * wrong hint costs calls but no tuples.
   */
  default List<String> hints() {
    return List.of();
  }

  /**
   * What every document that yields a tuple is certain to match. Other documents may be skipped,
   * also at a recall of 1.
   */
  default Search required() {
    return Search.EVERYTHING;
  }
}
