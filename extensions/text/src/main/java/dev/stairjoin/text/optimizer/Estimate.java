package dev.stairjoin.text.optimizer;

import com.google.common.primitives.Doubles;
import dev.stairjoin.text.learn.Classifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How many distinct tuples a full scan would find, by a stratified estimate from the sample. */
final class Estimate {
  /** The worth at which each stratum but the lowest begins. */
  private static final double[] EDGES = {0.02, 0.07, 0.2, 0.6, 1.8};

  /** Standard errors by which the total may exceed its estimate before a run falls short. */
  private static final double MARGIN = 2;

  /** How far short of its target a run may fall within that margin. */
  private static final double TOLERANCE = 0.05;

  /** The unforeseen finds for each tuple up to which worth is trusted. At twice that, it is not. */
  private static final double USUALLY_UNFORESEEN = 0.1;

  private final Classifier classifier;
  private final Sample sample;
  private final List<Stratum> strata =
      Stream.generate(Stratum::new).limit(EDGES.length + 1).toList();
  private final boolean narrowed;
  private final double cutoff;
  private final Repeats.Shares shares;
  private final double unseen;
  private final double error;

  /**
   * Estimates from the current state of a run.
   *
   * @param narrowed whether the candidates are the results of a query themselves
   */
  Estimate(
      int[] candidates, boolean narrowed, Classifier classifier, Sample sample, Repeats repeats) {
    this.classifier = classifier;
    this.sample = sample;
    this.narrowed = narrowed;
    double worth = 0;
    for (int document : candidates) {
      worth += classifier.worth(document);
    }
    // A search has picked narrowed candidates already, so the filter can ask less of them.
    cutoff = worth / Math.max(1, candidates.length) * (narrowed ? 0.5 : 0.99);
    for (int document : candidates) {
      count(document);
    }
    for (Ledger.Yield found : sample.yields()) {
      stratumOf(found.document()).useful++;
      stratumOf(found.document()).tuples += found.entries().size();
    }
    for (Stratum stratum : strata) {
      stratum.setDoubt(classifier.discoveries());
      stratum.distrust = distrust();
    }
    shares =
        repeats.estimate(
            document -> classifier.chance(document) * stratumOf(document).calibration());
    addNovelty();
    unseen = strata.stream().mapToDouble(Stratum::unseen).sum();
    double ofShares = unseen * shares.error();
    error = Math.sqrt(strata.stream().mapToDouble(Stratum::variance).sum() + ofShares * ofShares);
  }

  List<Stratum> strata() {
    return strata;
  }

  /** Of the strata that have unsampled documents. */
  Stratum best(ToDoubleFunction<Stratum> gain) {
    return strata.stream()
        .filter(stratum -> stratum.open.documents > 0)
        .max(Comparator.comparingDouble(gain))
        .orElseThrow();
  }

  Stratum stratumOf(int document) {
    double worth = classifier.worth(document);
    int level = 0;
    while (level < EDGES.length && worth >= EDGES[level]) {
      level++;
    }
    return strata.get(level);
  }

  /** Whether the filter of a filtered scan passes a candidate. */
  boolean passes(int document) {
    return classifier.worth(document) >= cutoff;
  }

  /** Whether query generation reaches a candidate. */
  boolean isReturned(int document) {
    return narrowed || classifier.isReturned(document);
  }

  Repeats.Shares shares() {
    return shares;
  }

  double total() {
    return sample.sightings().size() + unseen;
  }

  /**
   * The tuples to find before stopping: the target by the estimate, and nearly the target even if
   * the estimate is too low.
   */
  double needed(double target) {
    double tolerance = Math.min(TOLERANCE, Math.min(target, 1 - target) / 4);
    return Math.max(target * total(), (target - tolerance) * (total() + MARGIN * error));
  }

  /**
   * How far one more call in a stratum lowers the total and its margin, by making the estimate
   * surer.
   */
  double assurance(Stratum stratum) {
    double ofError = error == 0 ? 0 : MARGIN * stratum.variancePerCall() / (2 * error);
    return stratum.doubtPerCall() + ofError;
  }

  /**
   * Tuples that no phrase announces, such as names of some spelling, keep turning up where the
   * classifier expects none, or stay there whatever it learns.
   */
  private double distrust() {
    double unforeseen = strata.get(0).useful + Math.max(0, classifier.discoveries() - 1);
    double share = unforeseen / (sample.sightings().size() + 1);
    return Doubles.constrainToRange(share / USUALLY_UNFORESEEN - 1, 0, 1);
  }

  private void count(int document) {
    Stratum stratum = stratumOf(document);
    double worth = classifier.worth(document);
    if (sample.has(document)) {
      stratum.sampled.add(worth);
      stratum.expectedUseful += classifier.chance(document);
      return;
    }
    stratum.open.add(worth);
    if (isReturned(document)) {
      stratum.returned.add(worth);
    }
    if (passes(document)) {
      stratum.passed.add(worth);
    }
  }

  private void addNovelty() {
    Map<Integer, Double> byDocument = new HashMap<>();
    for (Sample.Sighting sighting : sample.sightings()) {
      if (sighting.count == 1) {
        byDocument.merge(sighting.first, shares.of(sighting.entry), Double::sum);
      }
    }
    byDocument.forEach(
        (document, novelty) -> {
          stratumOf(document).novelty += novelty;
          stratumOf(document).noveltySquares += novelty * novelty;
        });
    // Unexplored documents repeat known tuples less often than the sample does.
    double imagined = (sample.sightings().size() + 1.0) / (sample.yields().size() + 1);
    strata.forEach(stratum -> stratum.imagined = Math.max(imagined, Math.sqrt(imagined)));
  }
}
