package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.learn.Searcher;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Set expansion: searches for each tuple in the order of discovery, and queues the results. */
final class Expansion {
  /** A common value, such as "5", would otherwise turn one query into a scan. */
  static final int MOST_HITS = 100;

  private final Ledger ledger;
  private final Searcher searcher;
  private final Random random;
  private final Deque<Integer> queue = new ArrayDeque<>();
  private int sent;
  private double calls;
  private double found;

  Expansion(Ledger ledger, Searcher searcher, Random random) {
    this.ledger = ledger;
    this.searcher = searcher;
    this.random = random;
  }

  /** Sends queries until one returns an unprocessed document, or no tuple is left to send. */
  boolean hasNext() {
    while (queue.isEmpty() || ledger.isProcessed(queue.getFirst())) {
      if (queue.pollFirst() == null) {
        if (sent == ledger.entries().size()) {
          return false;
        }
        List<Integer> hits =
            Arrays.stream(searcher.holding(ledger.entries().get(sent++).tuple()))
                .boxed()
                .collect(Collectors.toList());
        Collections.shuffle(hits, random);
        queue.addAll(hits.subList(0, Math.min(hits.size(), MOST_HITS)));
      }
    }
    return true;
  }

  int next() {
    return queue.removeFirst();
  }

  /** Takes note of the new tuples that one call brought. Older calls fade. */
  void observe(int tuples) {
    calls = calls * 0.98 + 1;
    found = found * 0.98 + tuples;
  }

  /** The new tuples per call of late, leaning on a prediction while the calls are few. */
  double yieldPerCall(double predicted) {
    return (found + 5 * predicted) / (calls + 5);
  }
}
