package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.learn.Classifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Feeds the {@link Models}: with assumptions before a run, and with estimates during one. */
final class Statistics {
  /** The useful documents that a run sees before its first queries, or its seeds, are any good. */
  static final int FIRST_USEFUL = 2;

  /** The calls and queries that it then spends on telling good queries from bad. */
  private static final int TRIAL_CALLS = 20;

  private static final int TRIAL_QUERIES = 300;

  private Statistics() {}

  /**
   * With no document processed. Degrees are taken to follow power laws. Of the candidates, half are
   * taken to be useful if a search picked them, or else one in twenty; and a classifier to find 90%
   * of those at a precision of one half.
   *
   * @param hinted whether any document has one of the extractor's hints
   */
  static Models assumed(int documents, int candidates, boolean hinted) {
    double useful = Math.max(1, candidates < documents / 2 ? candidates / 2.0 : candidates / 20.0);
    Degrees perDocument = Degrees.powerLaw(useful, 3, 20);
    double perTuple = Degrees.powerLaw(1, 2, 100).mean();
    Degrees tuples = Degrees.powerLaw(useful * perDocument.mean() / perTuple, 2, 100);
    return assumed(documents, candidates, hinted, tuples, perDocument);
  }

  /** With known degrees, and no classifier. */
  static Models assumed(
      int documents, int candidates, boolean hinted, Degrees tuples, Degrees useful) {
    boolean narrowed = candidates < documents;
    double found = Math.min(candidates, 1.8 * useful.count());
    Models.Pool learned = new Models.Pool(found, found < candidates ? 0.9 : 1);
    List<Models.Pool> returned = new ArrayList<>(List.of(learned));
    if (narrowed && found < candidates) {
      returned.add(new Models.Pool(candidates - found, 1 - learned.share()));
    }
    double seedCalls = seedCalls(candidates, useful);
    return new Models(
        documents,
        tuples,
        narrowed ? new Models.Pool(candidates, 1) : learned,
        returned,
        narrowed ? new Work(1, 0, 0) : training(hinted ? 0 : seedCalls),
        new Models.Links(candidates, useful, 3 * tuples.mean(), seeds(tuples, useful), seedCalls));
  }

  /** For a fresh run over the same documents, with what this one has learned. */
  static Models whole(
      int documents, int[] candidates, Classifier classifier, Sample sample, Estimate estimate) {
    List<Stratum> strata = estimate.strata();
    double[][] returned = new double[strata.size()][2];
    double[] passed = new double[2];
    double all = 0;
    double perUseful = usefulDegrees(sample, estimate).mean();
    for (int document : candidates) {
      Stratum stratum = estimate.stratumOf(document);
      double rate = (stratum.tuples + 0.1 * perUseful) / (stratum.sampled.worth + 0.1);
      double occurrences = classifier.worth(document) * rate;
      all += occurrences;
      if (estimate.passes(document)) {
        passed[0]++;
        passed[1] += occurrences;
      }
      if (estimate.isReturned(document)) {
        returned[strata.indexOf(stratum)][0]++;
        returned[strata.indexOf(stratum)][1] += occurrences;
      }
    }
    List<Models.Pool> pools = new ArrayList<>();
    for (double[] pool : returned) {
      pools.add(new Models.Pool(pool[0], pool[1] / all));
    }
    Degrees tuples = allDegrees(sample, estimate);
    Degrees useful = usefulDegrees(sample, estimate);
    double seedCalls = seedCalls(candidates.length, useful);
    return new Models(
        documents,
        tuples,
        new Models.Pool(passed[0], passed[1] / all),
        bestFirst(pools),
        training(seedCalls / 2),
        new Models.Links(
            candidates.length, useful, estimate.shares().hits(), seeds(tuples, useful), seedCalls));
  }

  /**
   * For the rest of this run, in which recall is a share of the tuples not yet seen. Only the model
   * of set expansion counts all tuples, as those already seen are its seeds.
   */
  static Models remaining(int rejected, Sample sample, Estimate estimate) {
    List<Stratum> strata = estimate.strata();
    double open = strata.stream().mapToDouble(stratum -> stratum.open.documents).sum();
    List<Models.Pool> passed = pools(strata, stratum -> stratum.passed);
    return new Models(
        open + rejected,
        unseenDegrees(sample, estimate),
        new Models.Pool(
            passed.stream().mapToDouble(Models.Pool::documents).sum(),
            passed.stream().mapToDouble(Models.Pool::share).sum()),
        bestFirst(pools(strata, stratum -> stratum.returned)),
        new Work(0, 0, 0),
        new Models.Links(open, new Degrees(), 0, 0, 0));
  }

  /** The new tuples per call that set expansion would bring in its first round from here. */
  static double expansionYield(Sample sample, Estimate estimate) {
    Degrees tuples = allDegrees(sample, estimate);
    Degrees useful = usefulDegrees(sample, estimate);
    double sampled = sample.yields().size();
    double unseen = estimate.total() - sample.sightings().size();
    // A result holds a known tuple, so only its other tuples can be new.
    double others = useful.reachedOtherwise(1) * Math.max(0, useful.mean() - 1);
    double occurrences = Math.max(1, (useful.count() - sampled) * useful.mean());
    double precision = Math.min(1, tuples.mean() / Math.max(1, estimate.shares().hits()));
    return precision * others * Math.min(1, unseen / occurrences);
  }

  private static List<Models.Pool> pools(
      List<Stratum> strata, Function<Stratum, Stratum.Tally> part) {
    double unseen = strata.stream().mapToDouble(Stratum::unseen).sum();
    List<Models.Pool> pools = new ArrayList<>();
    for (Stratum stratum : strata) {
      Stratum.Tally tally = part.apply(stratum);
      if (tally.documents > 0) {
        double share = stratum.unseen() / unseen * tally.worth / stratum.open.worth;
        pools.add(new Models.Pool(tally.documents, share));
      }
    }
    return pools;
  }

  private static List<Models.Pool> bestFirst(List<Models.Pool> pools) {
    return pools.stream()
        .filter(pool -> pool.documents() > 0)
        .sorted(Comparator.comparingDouble(pool -> -pool.share() / pool.documents()))
        .toList();
  }

  /** Each tuple seen once stands for unseen ones of the same degree. */
  private static Degrees unseenDegrees(Sample sample, Estimate estimate) {
    Degrees degrees = new Degrees();
    for (Sample.Sighting sighting : sample.sightings()) {
      if (sighting.count == 1) {
        double share = estimate.shares().of(sighting.entry);
        degrees.add(1 / share, share * estimate.stratumOf(sighting.first).expansion());
      }
    }
    return degrees;
  }

  private static Degrees allDegrees(Sample sample, Estimate estimate) {
    Degrees degrees = unseenDegrees(sample, estimate);
    for (Sample.Sighting sighting : sample.sightings()) {
      double ahead = estimate.stratumOf(sighting.first).expansion();
      // Of the sightings, about one is luck: the tuple would not be known without it.
      degrees.add(
          sighting.count == 1
              ? 1 / estimate.shares().of(sighting.entry)
              : sighting.count + (sighting.count - 1) * ahead,
          1);
    }
    return degrees;
  }

  private static Degrees usefulDegrees(Sample sample, Estimate estimate) {
    Degrees degrees = new Degrees();
    for (Ledger.Yield found : sample.yields()) {
      degrees.add(found.entries().size(), 1 + estimate.stratumOf(found.document()).expansion());
    }
    return degrees;
  }

  private static Work training(double firstCalls) {
    long calls = Math.round(firstCalls) + TRIAL_CALLS;
    return new Work(TRIAL_QUERIES, calls, calls);
  }

  private static double seedCalls(int candidates, Degrees useful) {
    return Math.min(candidates, FIRST_USEFUL * candidates / Math.max(1, useful.count()));
  }

  private static double seeds(Degrees tuples, Degrees useful) {
    return tuples.reached(Math.min(1, FIRST_USEFUL / Math.max(1, useful.count())));
  }
}
