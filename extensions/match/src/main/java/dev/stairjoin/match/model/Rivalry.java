package dev.stairjoin.match.model;

import dev.stairjoin.match.compare.Sheet;
import java.util.Arrays;

/**
 * Lowers the odds of a pair by the chance that one of its records is taken: that it belongs with a
 * third record, which the other does not fit.
 *
 * <p>With duplicate-free sources this is belief propagation over one-to-one assignments in which a
 * record may stay alone. Otherwise a third record is a rival only as far as it fits one of the two
 * worse than they fit each other, so the members of a large cluster do not compete.
 */
final class Rivalry {
  /** The odds of a "same" verdict, which are above any that the model gives. */
  private static final double CERTAIN = 1e12;

  private static final double HIGHEST_LOG_ODDS = 20;

  /** Records of one entity can have little in common, so a rival leaves this share of the odds. */
  private static final double LEEWAY = 0.02;

  private final Evidence evidence;
  private final Verdicts verdicts;
  private final boolean uniqueSources;

  /** Pair p has the ends 2p and 2p + 1. Those at a row start at {@code starts[row]}. */
  private final int[] ends;

  private final int[] starts;
  private final int[] rows;
  private final double[] odds;

  /** For each end, the chance that its row is free for the other, if this pair did not exist. */
  private double[] free;

  Rivalry(Evidence evidence, Verdicts verdicts, boolean uniqueSources) {
    this.evidence = evidence;
    this.verdicts = verdicts;
    this.uniqueSources = uniqueSources;
    ends = new int[2 * evidence.size()];
    rows = new int[ends.length];
    Arrays.setAll(rows, end -> end % 2 == 0 ? evidence.first(end / 2) : evidence.second(end / 2));
    starts = new int[evidence.sheet().size() + 1];
    for (int end = 0; end < ends.length; end++) {
      starts[rows[end] + 1]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[] next = starts.clone();
    for (int end = 0; end < ends.length; end++) {
      ends[next[rows[end]]++] = end;
    }
    odds = new double[evidence.size()];
    free = new double[ends.length];
    Arrays.fill(free, 1);
  }

  void setLogOdds(int pair, double logOdds) {
    odds[pair] = Math.exp(Math.min(HIGHEST_LOG_ODDS, logOdds));
  }

  /** Returns the chance that neither record is taken. */
  double bothFree(int pair) {
    return free[2 * pair] * free[2 * pair + 1];
  }

  /** Returns the log-odds among rivals, which ignore the pair's own verdict. */
  double logOdds(int pair) {
    return Math.log(odds[pair] * bothFree(pair));
  }

  /** Returns the probability of a pair, or 0 or 1 if it has a verdict. */
  double belief(int pair) {
    // Without the one-to-one rule, feeding rivalry back would wear down whole clusters.
    double own = known(pair) * (uniqueSources ? bothFree(pair) : 1);
    return verdicts.isSame(pair) ? 1 : own / (1 + own);
  }

  /** Passes messages between the pairs of each row, so many times. */
  void settle(int sweeps) {
    double[] claims = new double[starts.length];
    double[] beliefs = new double[odds.length];
    for (int sweep = 0; sweep < sweeps; sweep++) {
      Arrays.setAll(beliefs, this::belief);
      double[] next = new double[free.length];
      for (int row = 0; row + 1 < starts.length; row++) {
        send(row, beliefs, claims, next);
      }
      free = next;
    }
  }

  /** {@code claims} is zero before and after. In between it has each row's claim on this one. */
  private void send(int row, double[] beliefs, double[] claims, double[] next) {
    double total = 0;
    for (int e = starts[row]; e < starts[row + 1]; e++) {
      int far = ends[e] ^ 1;
      claims[rows[far]] = verdicts.isSame(far / 2) ? CERTAIN : known(far / 2) * free[far];
      total += claims[rows[far]];
    }
    for (int e = starts[row]; e < starts[row + 1]; e++) {
      int end = ends[e];
      int other = rows[end ^ 1];
      double rivals = Math.max(0, total - claims[other]);
      double friends = uniqueSources ? 0 : LEEWAY * rivals;
      double needed = uniqueSources ? 1 : Math.max(beliefs[end / 2], Double.MIN_NORMAL);
      for (int f = starts[other]; f < starts[other + 1] && rivals > 0; f++) {
        friends += claims[rows[ends[f] ^ 1]] * Math.min(1, beliefs[ends[f] / 2] / needed);
      }
      friends += uniqueSources ? 0 : claimsOfCopies(row, other, claims);
      // Going half way keeps the messages from oscillating.
      next[end] = Math.sqrt(free[end] * Math.min(1, (1 + friends) / (1 + rivals)));
    }
    for (int e = starts[row]; e < starts[row + 1]; e++) {
      claims[rows[ends[e] ^ 1]] = 0;
    }
  }

  /** A copy of either row is no rival, and among many copies most were never compared. */
  private double claimsOfCopies(int row, int other, double[] claims) {
    Sheet sheet = evidence.sheet();
    double sum = 0;
    for (int e = starts[row]; e < starts[row + 1]; e++) {
      int third = rows[ends[e] ^ 1];
      long signature = sheet.signature(third);
      if (third != other
          && (signature == sheet.signature(row) || signature == sheet.signature(other))) {
        sum += claims[third];
      }
    }
    return sum;
  }

  /**
   * Returns the pair's probability among rivals. Of two assignments that swap two partners, belief
   * propagation is sure of the better however slight its lead, so those are weighed here.
   */
  double probability(int pair) {
    double probability = 1 / (1 + Math.exp(-logOdds(pair)));
    if (!uniqueSources || probability <= 0.5) {
      return probability;
    }
    int first = evidence.first(pair);
    int second = evidence.second(pair);
    double swaps = 0;
    for (int e = starts[first]; e < starts[first + 1]; e++) {
      int third = rows[ends[e] ^ 1];
      if (third != second && evidence.sheet().source(third) == evidence.sheet().source(second)) {
        swaps += known(ends[e] / 2) / odds[pair] * swap(third, first, second);
      }
    }
    return Math.min(probability, 1 / (1 + swaps));
  }

  /** Returns the factor by which the odds change if the partner of a row takes {@code second}. */
  private double swap(int third, int first, int second) {
    for (int e = starts[third]; e < starts[third + 1]; e++) {
      int fourth = rows[ends[e] ^ 1];
      int pair = ends[e] / 2;
      if (fourth != first
          && evidence.sheet().source(fourth) == evidence.sheet().source(first)
          && belief(pair) > 0.5) {
        int crossed = evidence.find(fourth, second);
        return crossed < 0 || verdicts.isSame(pair) ? 0 : known(crossed) / odds[pair];
      }
    }
    return 0;
  }

  private double known(int pair) {
    return verdicts.isDifferent(pair) ? 0 : odds[pair];
  }
}
