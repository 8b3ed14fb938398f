package dev.stairjoin.match.model;

import dev.stairjoin.match.block.Candidates;
import dev.stairjoin.match.compare.Comparer;
import dev.stairjoin.match.compare.Sheet;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.storage.Progress;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the records that describe one entity. One source is de-duplicated, and several are linked.
 * The result depends on the records, the settings and the verdicts alone.
 */
public final class Matcher {
  /** Pairs below these log-odds before training are dropped. Most of a large file's are. */
  private static final double HOPELESS = -16;

  private static final double LEAST_REPORTED = 0.01;
  private static final double PRECISION = 1e6;

  private final Records records;
  private final boolean uniqueSources;
  private final Evidence candidates;

  private Matcher(Records records, boolean uniqueSources, Evidence candidates) {
    this.records = records;
    this.uniqueSources = uniqueSources;
    this.candidates = candidates;
  }

  /**
   * Blocks and compares, which is most of the work.
   *
   * @param uniqueSources whether no source has duplicates of its own. If not, two records of one
   *     source may be a pair too
   * @param progress hears a label for each stage, and the steps done and in all
   * @throws dev.stairjoin.core.StairjoinException if a source has no column like another's
   */
  public static Matcher of(Records records, boolean uniqueSources, Progress progress) {
    Sheet sheet = new Sheet(records, progress);
    Comparer comparer = new Comparer(sheet);
    long[] pairs =
        Candidates.of(sheet, comparer.keys(), records.sources().size(), uniqueSources, progress);
    Evidence all = Evidence.of(sheet, comparer, pairs, progress);
    Training untrained = new Training(records, all, uniqueSources);
    long[] kept =
        IntStream.range(0, pairs.length)
            .parallel()
            .filter(pair -> untrained.logOdds(pair) > HOPELESS)
            .mapToLong(pair -> pairs[pair])
            .toArray();
    return new Matcher(records, uniqueSources, all.on(kept));
  }

  /** As {@link #score(Map, Bands)}, with the default bands. */
  public List<ScoredPair> score(Map<Pair, Boolean> verdicts) {
    return score(verdicts, Bands.DEFAULT);
  }

  /**
   * Trains on the records and on the verdicts, where true means "same". Returns, in order, each
   * pair that has a verdict or a probability of 1% or more. Other pairs are to be kept apart.
   */
  public List<ScoredPair> score(Map<Pair, Boolean> verdicts, Bands bands) {
    Sheet sheet = candidates.sheet();
    Evidence evidence =
        candidates.plus(
            verdicts.keySet().stream()
                .mapToLong(p -> Candidates.pack(sheet.row(p.left()), sheet.row(p.right()))));
    Verdicts known = new Verdicts(evidence, verdicts);
    IntToDoubleFunction model = new Training(records, evidence, uniqueSources).fit(known);
    SortedMap<Pair, Double> probabilities = new TreeMap<>();
    for (int pair = 0; pair < evidence.size(); pair++) {
      double probability = Math.rint(model.applyAsDouble(pair) * PRECISION) / PRECISION;
      if (probability >= LEAST_REPORTED || known.has(pair)) {
        probabilities.put(
            Pair.of(sheet.record(evidence.first(pair)), sheet.record(evidence.second(pair))),
            probability);
      }
    }
    return Triage.of(records, uniqueSources, probabilities, verdicts, bands);
  }
}
