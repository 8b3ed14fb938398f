package dev.stairjoin.text.optimizer;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The processed candidates that were drawn by chance or by score. Estimates use these alone: one
 * that was fetched for holding a known tuple says little about the tuples still unknown.
 */
final class Sample {
  private final BitSet documents = new BitSet();
  private final BitSet useful = new BitSet();
  private final List<Ledger.Yield> yields = new ArrayList<>();
  private final Map<Ledger.Entry, Sighting> sightings = new LinkedHashMap<>();

  /** How often the sample has a tuple, and the first two documents with it. */
  static final class Sighting {
    final Ledger.Entry entry;
    final int first;
    int second = -1;
    int count;

    private Sighting(Ledger.Entry entry, int first) {
      this.entry = entry;
      this.first = first;
    }
  }

  void add(Ledger.Yield found) {
    documents.set(found.document());
    if (found.entries().isEmpty()) {
      return;
    }
    useful.set(found.document());
    yields.add(new Ledger.Yield(found.document(), List.of(), found.entries()));
    for (Ledger.Entry entry : found.entries()) {
      Sighting sighting =
          sightings.computeIfAbsent(entry, unused -> new Sighting(entry, found.document()));
      if (++sighting.count == 2) {
        sighting.second = found.document();
      }
    }
  }

  boolean has(int document) {
    return documents.get(document);
  }

  boolean isUseful(int document) {
    return useful.get(document);
  }

  /** Of the useful documents, without their tuples' text. */
  List<Ledger.Yield> yields() {
    return yields;
  }

  Collection<Sighting> sightings() {
    return sightings.values();
  }
}
