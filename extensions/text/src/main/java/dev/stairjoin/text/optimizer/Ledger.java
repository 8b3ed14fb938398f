package dev.stairjoin.text.optimizer;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls the extractor, and keeps what it found and what that cost. */
final class Ledger {
  private final Corpus corpus;
  private final Extractor extractor;
  private final Runnable cancelCheck;
  private final Map<List<@Nullable String>, Entry> byValues = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();
  private final BitSet retrieved = new BitSet();
  private final BitSet processed = new BitSet();
  private int retrievals;
  private int calls;

  /** A distinct tuple and its support. The outcome is the same in any order of documents. */
  static final class Entry {
    private Tuple best;
    private int source;
    private int rank;
    private double highest = -1;
    private double[] confidences = new double[1];
    private int support;

    private Entry(Tuple tuple) {
      best = tuple;
    }

    /** As extracted from {@link #source}. */
    Tuple tuple() {
      return best;
    }

    int source() {
      return source;
    }

    int support() {
      return support;
    }

    private void add(int document, int place, Tuple tuple, double confidence) {
      if (support == confidences.length) {
        confidences = Arrays.copyOf(confidences, 2 * support);
      }
      confidences[support++] = confidence;
      if (confidence > highest || (confidence == highest && document < source)) {
        best = tuple;
        source = document;
        rank = place;
        highest = confidence;
      }
    }

    /** 1 minus the product of (1 - p), in a form that returns a lone p unrounded. */
    private double confidence() {
      Arrays.sort(confidences, 0, support);
      double any = 0;
      for (int each = support - 1; each >= 0; each--) {
        any += confidences[each] * (1 - any);
      }
      return any;
    }
  }

  /** The distinct tuples of one document, and their entries in the same order. */
  record Yield(int document, List<Tuple> tuples, List<Entry> entries) {}

  Ledger(Corpus corpus, Extractor extractor, Runnable cancelCheck) {
    this.corpus = corpus;
    this.extractor = extractor;
    this.cancelCheck = cancelCheck;
  }

  /** A document is charged for once, however often it is looked at. */
  String retrieve(int document) {
    cancelCheck.run();
    retrievals += retrieved.get(document) ? 0 : 1;
    retrieved.set(document);
    return corpus.get(document).text();
  }

  Yield process(int document) {
    assert !processed.get(document);
    retrieve(document);
    processed.set(document);
    calls++;
    Map<List<@Nullable String>, Tuple> distinct = new LinkedHashMap<>();
    for (Tuple tuple : extractor.extract(corpus.get(document), cancelCheck)) {
      check(tuple, document);
      distinct.merge(tuple.values(), tuple, (a, b) -> confidence(b) > confidence(a) ? b : a);
    }
    List<Entry> found = new ArrayList<>();
    for (Tuple tuple : distinct.values()) {
      Entry entry = byValues.computeIfAbsent(tuple.values(), unused -> new Entry(tuple));
      if (entry.support == 0) {
        entries.add(entry);
      }
      entry.add(document, found.size(), tuple, confidence(tuple));
      found.add(entry);
    }
    return new Yield(document, List.copyOf(distinct.values()), found);
  }

  boolean isProcessed(int document) {
    return processed.get(document);
  }

  /** In the order of discovery. */
  List<Entry> entries() {
    return entries;
  }

  int calls() {
    return calls;
  }

  Work work(long queries) {
    return new Work(queries, retrievals, calls);
  }

  List<Fact> facts() {
    return entries.stream()
        .sorted(Comparator.comparingInt(Entry::source).thenComparingInt(entry -> entry.rank))
        .map(
            entry ->
                new Fact(
                    entry.best.values(),
                    entry.confidence(),
                    entry.support,
                    corpus.get(entry.source),
                    entry.best.snippet()))
        .toList();
  }

  private double confidence(Tuple tuple) {
    return Objects.requireNonNullElseGet(tuple.confidence(), extractor::precision);
  }

  private void check(Tuple tuple, int document) {
    String fault;
    if (tuple.values().size() != extractor.fields().size()) {
      fault = tuple.values().size() + " values for the fields " + extractor.fields();
    } else if (!(confidence(tuple) >= 0 && confidence(tuple) <= 1)) {
      fault = "the confidence " + confidence(tuple) + ", which is not between 0 and 1,";
    } else {
      return;
    }
    throw new StairjoinException(
        "Extractor '%s' returned %s in document %s"
            .formatted(extractor.name(), fault, corpus.get(document).id()));
  }
}
