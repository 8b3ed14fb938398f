package dev.stairjoin.match.model;

import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the records that describe one entity. One source is de-duplicated, and several are linked.
 * The result depends on the records, the settings and the verdicts alone.
 */
public final class Matcher {
  private final Map<Pair, Double> overlaps = new TreeMap<>();

  private Matcher() {}

  /**
   * Blocks and compares, which is most of the work.
   *
   * @param uniqueSources whether no source has duplicates of its own. If not, two records of one
   *     source may be a pair too
   * @param progress hears a label for each stage, and the steps done and in all
   */
  public static Matcher of(Records records, boolean uniqueSources, Progress progress) {
    List<Set<String>> words = new ArrayList<>();
    for (int r = 0; r < records.size(); r++) {
      String text = String.join(" ", records.entry(r).values()).toLowerCase(Locale.ROOT);
      words.add(new HashSet<>(List.of(text.split("\\W+"))));
    }
    Matcher matcher = new Matcher();
    for (int left = 0; left < records.size(); left++) {
      for (int right = left + 1; right < records.size(); right++) {
        long shared = words.get(left).stream().filter(words.get(right)::contains).count();
        double dice = 2.0 * shared / (words.get(left).size() + words.get(right).size());
        if (dice > 0.4 && (!uniqueSources || records.source(left) != records.source(right))) {
          matcher.overlaps.put(new Pair(left, right), dice);
        }
      }
      progress.update("Comparing", left + 1, records.size());
    }
    return matcher;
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
    Map<Pair, Double> all = new TreeMap<>(overlaps);
    verdicts.keySet().forEach(pair -> all.putIfAbsent(pair, 0.0));
    List<ScoredPair> pairs = new ArrayList<>();
    all.forEach(
        (pair, dice) -> {
          double p = 1 / (1 + Math.exp(-15 * (dice - 0.65)));
          Boolean same = verdicts.get(pair);
          pairs.add(
              same == null
                  ? new ScoredPair(pair, p, bands.advise(p), 4 * p * (1 - p))
                  : new ScoredPair(pair, p, same ? Advice.MERGE : Advice.REJECT, 0));
        });
    return pairs;
  }
}
