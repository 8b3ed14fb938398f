package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Token;
import dev.stairjoin.text.extract.Tuple;
import dev.stairjoin.text.learn.Mention;
import dev.stairjoin.text.learn.Searcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * Estimates, for each tuple seen once, its <em>share</em>: the expected value of 1 / degree, where
 * the degree is the number of documents that would yield it.
 *
 * <p>The index tells which documents repeat the tuple's whole passage, and which hold only its
 * values. How often each kind yields the tuple again is learned from the tuples seen twice, by the
 * argument of Good and Turing. For values that are not in the text this comes down to extrapolating
 * a power law.
 */
final class Repeats {
  /** Beyond about this many tuples, a part that is chosen by hash stands for all. */
  private static final int MOST_PROBES = 500;

  /** Of a longer list of hits, evenly spaced ones stand for all. */
  private static final int MOST_HITS = 300;

  private final Corpus corpus;
  private final Searcher searcher;
  private final int[] candidates;
  private final Sample sample;
  private final Map<Ledger.Entry, Probe> probes = new HashMap<>();

  /** The documents that repeat a tuple's passage, and those that hold its values. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Probe(int[] passage, int[] values) {}

  /**
   * What is known of the other documents that may yield a tuple.
   *
   * @param copies unsampled documents with its passage
   * @param idleCopies sampled ones, which did not yield it
   * @param holders the useful documents expected among the unsampled ones with only its values
   * @param idleHolders the useful sampled ones, which did not yield it
   */
  private record Evidence(double copies, double idleCopies, double holders, double idleHolders) {
    /**
     * Copies yield the tuple at a binomial rate, and holders at a Poisson rate with a gamma prior.
     */
    double share(double copyRate, double shape) {
      double rate = copyRate * 2 / (2 + idleCopies);
      double ofCopies = (1 - Math.pow(1 - rate, copies + 1)) / ((copies + 1) * rate);
      double ahead = Math.max(holders / (idleHolders + 1), 1e-6);
      double power = Math.abs(1 - shape) < 1e-6 ? 1e-6 : 1 - shape;
      double ofHolders = Math.expm1(power * Math.log1p(ahead)) / (power * ahead);
      return 1 / (1 / ofCopies + 1 / ofHolders - 1);
    }
  }

  /**
   * The shares of the tuples seen once.
   *
   * @param error the relative standard error of their sum
   * @param hits the mean number of results when set expansion searches for a tuple
   */
  record Shares(Map<Ledger.Entry, Double> probed, double mean, double error, double hits) {
    double of(Ledger.Entry entry) {
      return probed.getOrDefault(entry, mean);
    }
  }

  Repeats(Corpus corpus, Searcher searcher, int[] candidates, Sample sample) {
    this.corpus = corpus;
    this.searcher = searcher;
    this.candidates = candidates;
    this.sample = sample;
  }

  /** Takes the probability that a document is useful. */
  Shares estimate(IntToDoubleFunction chance) {
    List<Sample.Sighting> rare = rare();
    List<Ledger.Entry> once = new ArrayList<>();
    List<Evidence> evidence = new ArrayList<>();
    double copied = 0;
    double held = 0;
    double hits = 0;
    for (Sample.Sighting sighting : rare) {
      Probe probe = probes.computeIfAbsent(sighting.entry, this::probe);
      hits += Math.min(probe.values.length, Expansion.MOST_HITS);
      if (sighting.count == 1) {
        once.add(sighting.entry);
        evidence.add(evidence(probe, sighting.first, chance));
      } else if (Searcher.has(probe.passage, sighting.first)
          && Searcher.has(probe.passage, sighting.second)) {
        copied++;
      } else {
        held++;
      }
    }
    double idle = evidence.stream().mapToDouble(each -> Math.min(each.idleCopies, 2)).sum();
    double copyRate = (2 * copied + 2) / (2 * copied + idle + 3);
    double trials =
        1 + evidence.stream().mapToDouble(each -> each.idleHolders / (each.idleHolders + 1)).sum();
    double shape = Math.min(2 * held / trials, 1);
    double lowShape = Math.min(2 * (held - Math.sqrt(held)) / trials, shape);
    Map<Ledger.Entry, Double> shares = new HashMap<>();
    double sum = 1;
    double highSum = 1;
    for (int each = 0; each < once.size(); each++) {
      double share = evidence.get(each).share(copyRate, shape);
      shares.put(once.get(each), share);
      sum += share;
      highSum += evidence.get(each).share(copyRate, lowShape);
    }
    return new Shares(
        shares, sum / (once.size() + 1), highSum / sum - 1, hits / Math.max(1, rare.size()));
  }

  /** The tuples seen once or twice. Thinning by hash keeps the same ones from batch to batch. */
  private List<Sample.Sighting> rare() {
    List<Sample.Sighting> rare =
        sample.sightings().stream().filter(sighting -> sighting.count <= 2).toList();
    double kept = (double) MOST_PROBES / Math.max(1, rare.size());
    return rare.stream()
        .filter(
            each ->
                ((each.entry.tuple().values().hashCode() * 0x9E3779B9) >>> 8) < kept * (1 << 24))
        .toList();
  }

  private Probe probe(Ledger.Entry entry) {
    Tuple tuple = entry.tuple();
    String snippet = tuple.snippet();
    List<String> passage;
    if (snippet == null) {
      String text = corpus.get(entry.source()).text();
      passage = Mention.find(text, Token.of(text), tuple).map(Mention::passage).orElse(List.of());
    } else {
      passage = Token.terms(Token.of(snippet));
    }
    int[] copies = passage.isEmpty() ? new int[0] : searcher.phrase(passage);
    int[] holders = searcher.holding(tuple);
    return new Probe(
        Searcher.has(copies, entry.source()) ? copies : new int[0],
        Searcher.has(holders, entry.source()) ? holders : candidates);
  }

  private Evidence evidence(Probe probe, int own, IntToDoubleFunction chance) {
    double copies = 0;
    double idleCopies = 0;
    for (int document : probe.passage) {
      copies += sample.has(document) ? 0 : 1;
      idleCopies += sample.has(document) && document != own ? 1 : 0;
    }
    double holders = 0;
    double idleHolders = 0;
    int stride = 1 + probe.values.length / MOST_HITS;
    for (int at = own % stride; at < probe.values.length; at += stride) {
      int document = probe.values[at];
      if (!sample.has(document) && !Searcher.has(probe.passage, document)) {
        holders += stride * chance.applyAsDouble(document);
      }
    }
    if (stride == 1) {
      for (int document : probe.values) {
        idleHolders += sample.isUseful(document) && isOther(probe, document, own) ? 1 : 0;
      }
    } else {
      // The useful sampled documents are too few to thin.
      List<Ledger.Yield> useful = sample.yields();
      stride = 1 + useful.size() / MOST_HITS;
      for (int at = 0; at < useful.size(); at += stride) {
        int document = useful.get(at).document();
        boolean holds = Searcher.has(probe.values, document) && isOther(probe, document, own);
        idleHolders += holds ? stride : 0;
      }
    }
    return new Evidence(copies, idleCopies, holders, idleHolders);
  }

  private static boolean isOther(Probe probe, int document, int own) {
    return document != own && !Searcher.has(probe.passage, document);
  }
}
