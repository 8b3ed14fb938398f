package dev.stairjoin.match.model;

import com.google.common.primitives.Doubles;
import dev.stairjoin.match.model.Expectation.Role;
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
  /** Town, postcode and street agree together, so all but the strongest count for this much. */
  private static final double FURTHER_PLACE = 0.4;

  /** Records that are equal in all that is compared are given at least these log-odds. */
  private static final double IDENTICAL = 6;

  /** The first guess at the ratio of look-alikes weighs as much as this many duplicates. */
  private static final double ASSUMED_DUPLICATES = 5;

  /** A level that is expected in fewer pairs than this is rare, and may grow only so much. */
  private static final double RARE = 0.045;

  private static final int MIDDLE = Levels.COUNT / 2;

  private final Evidence evidence;
  private final Expectation[] expectations;
  private final double possiblePairs;
  private final double lookalikes;
  private final double growth;
  private final Alternative neighbours;
  private final Alternative chance;
  private final List<Alternative> alternatives;
  private Tally same;

  /**
   * Starts from the expectations.
   *
   * @param duplicates a first guess at how many of the {@code possiblePairs} are one entity
   * @param lookalikes a first guess at the pairs of each other cause for each duplicate
   * @param growth how many times more frequent than expected a rare level may be found to be
   */
  Mixture(
      Evidence evidence,
      double duplicates,
      double possiblePairs,
      double lookalikes,
      double growth) {
    this.evidence = evidence;
    this.possiblePairs = possiblePairs;
    this.lookalikes = lookalikes;
    this.growth = growth;
    expectations = evidence.aspects().stream().map(Expectation::of).toArray(Expectation[]::new);
    neighbours = new Alternative(Cause.NEIGHBOUR);
    chance = new Alternative(Cause.CHANCE);
    alternatives =
        Stream.of(neighbours, new Alternative(Cause.NAMESAKE), chance)
            .filter(alternative -> alternative.cause.isTestedBy(evidence.aspects()))
            .toList();
    same = new Tally();
    learn();
    chance.prior = Math.log(duplicates / possiblePairs);
  }

  double logOdds(int pair) {
    double logOdds = -Math.log(inverseOdds(pair));
    return evidence.isIdentical(pair) ? Math.max(logOdds, IDENTICAL) : logOdds;
  }

  /** Counts a pair as one entity with some probability, and the rest by its likely causes. */
  void observe(int pair, double probability) {
    same.add(pair, probability);
    double rest = (1 - probability) / inverseOdds(pair);
    for (Alternative alternative : alternatives) {
      alternative.tally.add(pair, rest * alternative.inverseOdds(pair));
    }
  }

  /** Fits the weights to the pairs observed since the last call. */
  void learn() {
    alternatives.forEach(Alternative::learn);
    alternatives.forEach(alternative -> alternative.tally = new Tally());
    same = new Tally();
  }

  private double inverseOdds(int pair) {
    double sum = 0;
    for (Alternative alternative : alternatives) {
      sum += alternative.inverseOdds(pair);
    }
    return sum;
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

  /** The odds of being one entity against one cause. */
  private final class Alternative {
    final Cause cause;
    Tally tally = new Tally();
    double prior;

    /** By comparison and level, the logarithm of the factor. Chance adds the surprise to it. */
    private final double[][] weights = new double[expectations.length][];

    Alternative(Cause cause) {
      this.cause = cause;
    }

    void learn() {
      boolean byChance = cause == Cause.CHANCE;
      for (int c = 0; c < expectations.length; c++) {
        Expectation expected = expectations[c];
        double[] own = shares(same.levels[c], expected.same().toArray(), 0, MIDDLE);
        // With no measure of rarity, unrelated records are taken to be as alike as neighbours.
        Levels counted = (byChance ? neighbours.tally : tally).levels[c];
        double[] other = shares(counted, expected.lookalike().toArray(), MIDDLE + 1, Levels.COUNT);
        boolean byRarity = byChance && expected.role().hasSurprise();
        weights[c] =
            Levels.logTable(level -> byRarity ? own[level] : Levels.risingRatio(own, other, level));
      }
      prior =
          Math.log(
              byChance
                  ? (same.pairs + 1) / possiblePairs
                  : (same.pairs + ASSUMED_DUPLICATES)
                      / (tally.pairs + ASSUMED_DUPLICATES * lookalikes));
    }

    /** Returns how many times likelier this cause is than that the records are one entity. */
    double inverseOdds(int pair) {
      double sum = prior;
      double strongestPlace = 0;
      for (int c = 0; c < expectations.length; c++) {
        int level = evidence.level(pair, c);
        Role role = expectations[c].role();
        if (level != Evidence.MISSING && cause.isToldBy(role)) {
          double weight =
              weights[c][level] + (cause == Cause.CHANCE ? evidence.surprise(pair, c) : 0);
          if (role == Role.PLACE && weight > 0) {
            strongestPlace = Math.max(strongestPlace, weight);
            weight *= FURTHER_PLACE;
          }
          sum += weight;
        }
      }
      sum += (1 - FURTHER_PLACE) * strongestPlace;
      return Math.exp(-Doubles.constrainToRange(sum, -100, 100));
    }
  }

  /** The expected counts of one class of pairs in one round. */
  private final class Tally {
    final Levels[] levels =
        Stream.generate(Levels::new).limit(expectations.length).toArray(Levels[]::new);
    double pairs;

    void add(int pair, double weight) {
      pairs += weight;
      for (int c = 0; c < levels.length; c++) {
        if (evidence.level(pair, c) != Evidence.MISSING) {
          levels[c].add(evidence.level(pair, c), weight);
        }
      }
    }
  }
}
