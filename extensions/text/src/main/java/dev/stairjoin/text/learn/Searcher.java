package dev.stairjoin.text.learn;

import dev.stairjoin.text.corpus.Index;
import dev.stairjoin.text.extract.Tuple;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One run's use of the index: it returns candidates only, and counts each query once. */
public final class Searcher {
  private final Index index;
  private final BitSet candidates;
  private final Runnable cancelCheck;
  private final Map<List<String>, int[]> answered = new HashMap<>();

  public Searcher(Index index, BitSet candidates, Runnable cancelCheck) {
    this.index = index;
    this.candidates = candidates;
    this.cancelCheck = cancelCheck;
  }

  public int queries() {
    return answered.size();
  }

  public int[] phrase(List<String> terms) {
    cancelCheck.run();
    return answered.computeIfAbsent(terms, unused -> index.phrase(terms, candidates));
  }

  /** The documents that hold every value of a tuple; none if it has only blank values. */
  public int[] holding(Tuple tuple) {
    return Mention.phrases(tuple).stream()
        .map(this::phrase)
        .reduce(Searcher::intersection)
        .orElse(new int[0]);
  }

  int documentFrequency(String term) {
    return index.documentFrequency(term);
  }

  public static boolean has(int[] hits, int document) {
    return Arrays.binarySearch(hits, document) >= 0;
  }

  private static int[] intersection(int[] a, int[] b) {
    return a.length > b.length
        ? intersection(b, a)
        : Arrays.stream(a).filter(document -> has(b, document)).toArray();
  }
}
