package dev.stairjoin.match.model;

import dev.stairjoin.match.model.Expectation.Role;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The odds that a pair is one entity, apart from what its records' other pairs say.
 *
 * <p>As in Fellegi and Sunter's model, each comparison multiplies the odds by how much more often
 * its level occurs among duplicates than among other pairs. But other pairs have several {@link
 * Cause causes}, and the odds against each count only the comparisons that tell it apart: an equal
 * address says nothing against "neighbours". With {@code o} the odds against each cause, the pair's
 * odds are {@code 1 / sum(1 / o)}, so the likeliest alternative decides.
 */
final class Mixture {
  private static final Cause[] CAUSES = Cause.values();

  /** Town, postcode and street agree together, so all but the strongest count for this much. */
  private static final double FURTHER_PLACE = 0.4;

  /** Records that are equal in all that is compared are given at least these log-odds. */
  private static final double IDENTICAL = 6;

  /** Before training there are taken to be so many duplicates, and look-alikes of each cause. */
  private static final double ASSUMED_DUPLICATES = 5;

  private static final double ASSUMED_LOOKALIKES = 2;

  /** A level that is expected in fewer pairs than this is rare, and may grow only so much. */
  private static final double RARE = 0.045;

  private static final int MIDDLE = Levels.COUNT / 2;

  private final Evidence evidence;
  private final Expectation[] expectations;
  private final List<Cause> causes;
  private final double possiblePairs;
  private final double growth;

  /** By cause, comparison and level, the logarithm of the factor. Chance adds the surprise. */
  private final double[][][] weights;

  private final double[] priors = new double[CAUSES.length];
  private Tally tally;

  /**
   * Starts from the expectations.
   *
   * @param duplicates a first guess at how many of the {@code possiblePairs} are one entity
   * @param growth how many times more frequent than expected a rare level may be found to be
   */
  Mixture(Evidence evidence, double duplicates, double possiblePairs, double growth) {
    this.evidence = evidence;
    this.possiblePairs = possiblePairs;
    this.growth = growth;
    expectations = evidence.aspects().stream().map(Expectation::of).toArray(Expectation[]::new);
    causes = Arrays.stream(CAUSES).filter(cause -> cause.isTestedBy(evidence.aspects())).toList();
    weights = new double[CAUSES.length][expectations.length][];
    tally = new Tally(expectations.length);
    learn();
    priors[Cause.CHANCE.ordinal()] = Math.log(duplicates / possiblePairs);
  }

  double logOdds(int pair) {
    double logOdds = -Math.log(Arrays.stream(inverseOdds(pair)).sum());
    return evidence.isIdentical(pair) ? Math.max(logOdds, IDENTICAL) : logOdds;
  }

  /** Counts a pair as one entity with some probability, and the rest by its likely causes. */
  void observe(int pair, double same) {
    double[] shares = inverseOdds(pair);
    double sum = Arrays.stream(shares).sum();
    tally.duplicates += same;
    for (int k = 0; k < shares.length; k++) {
      shares[k] *= (1 - same) / sum;
      tally.others[k] += shares[k];
    }
    for (int c = 0; c < expectations.length; c++) {
      int level = evidence.level(pair, c);
      if (level != Evidence.MISSING) {
        tally.same[c].add(level, same);
        for (int k = 0; k < shares.length; k++) {
          tally.other[k][c].add(level, shares[k]);
        }
      }
    }
  }

  /** Fits the weights to the pairs observed since the last call. */
  void learn() {
    for (int c = 0; c < expectations.length; c++) {
      Expectation expected = expectations[c];
      double[] same = shares(tally.same[c], expected.same(), 0, MIDDLE);
      for (Cause cause : CAUSES) {
        // With no measure of rarity, unrelated records are taken to be as alike as neighbours.
        boolean byRarity = cause == Cause.CHANCE && expected.role().hasSurprise();
        Levels counted =
            tally.other[(cause == Cause.CHANCE ? Cause.NEIGHBOUR : cause).ordinal()][c];
        double[] other = shares(counted, expected.lookalike(), MIDDLE + 1, Levels.COUNT);
        weights[cause.ordinal()][c] =
            Levels.logTable(
                level -> byRarity ? same[level] : Levels.risingRatio(same, other, level));
      }
    }
    for (int k = 0; k < priors.length; k++) {
      priors[k] =
          Math.log(
              (tally.duplicates + ASSUMED_DUPLICATES) / (tally.others[k] + ASSUMED_LOOKALIKES));
    }
    priors[Cause.CHANCE.ordinal()] = Math.log((tally.duplicates + 1) / possiblePairs);
    tally = new Tally(expectations.length);
  }

  /**
   * Holds the rare levels of a range down. Left free, training without labels can decide that the
   * branches of a chain are duplicates which disagree on their address, or the reverse.
   */
  private double[] shares(Levels counted, double[] expected, int from, int to) {
    double[] shares = counted.shares(expected);
    for (int level = from; level < to; level++) {
      if (expected[level] < RARE) {
        shares[level] = Math.min(shares[level], growth * expected[level]);
      }
    }
    return shares;
  }

  /** Returns, by cause, how many times likelier it is than that the records are one entity. */
  private double[] inverseOdds(int pair) {
    double[] inverse = new double[CAUSES.length];
    for (Cause cause : causes) {
      inverse[cause.ordinal()] = Math.exp(-Math.max(-100, Math.min(100, logOdds(pair, cause))));
    }
    return inverse;
  }

  private double logOdds(int pair, Cause cause) {
    double sum = priors[cause.ordinal()];
    double strongestPlace = 0;
    for (int c = 0; c < expectations.length; c++) {
      int level = evidence.level(pair, c);
      Role role = expectations[c].role();
      if (level != Evidence.MISSING && cause.isToldBy(role)) {
        double weight = weights[cause.ordinal()][c][level];
        weight += cause == Cause.CHANCE ? evidence.surprise(pair, c) : 0;
        if (role == Role.PLACE && weight > 0) {
          strongestPlace = Math.max(strongestPlace, weight);
          weight *= FURTHER_PLACE;
        }
        sum += weight;
      }
    }
    return sum + (1 - FURTHER_PLACE) * strongestPlace;
  }

  /** The expected counts of one round. */
  private static final class Tally {
    final Levels[] same;
    final Levels[][] other = new Levels[CAUSES.length][];
    final double[] others = new double[CAUSES.length];
    double duplicates;

    Tally(int comparisons) {
      same = levels(comparisons);
      Arrays.setAll(other, cause -> levels(comparisons));
    }

    private static Levels[] levels(int count) {
      return Stream.generate(Levels::new).limit(count).toArray(Levels[]::new);
    }
  }
}
