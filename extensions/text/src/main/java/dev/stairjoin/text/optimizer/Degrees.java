package dev.stairjoin.text.optimizer;

/**
 * A distribution of degrees: documents per tuple, or tuples per useful document. Degrees may be
 * fractions, as estimates are. Those within about 10% share a bucket, at their mean.
 */
final class Degrees {
  private static final int BUCKETS = 128;
  private static final double PER_LOG = 10;

  private final double[] counts = new double[BUCKETS];
  private final double[] links = new double[BUCKETS];
  private int used;
  private double count;
  private double linkCount;

  /** A number of items whose degrees, up to {@code highest}, follow a power law. */
  static Degrees powerLaw(double items, double exponent, int highest) {
    double sum = 0;
    for (int degree = 1; degree <= highest; degree++) {
      sum += Math.pow(degree, -exponent);
    }
    Degrees degrees = new Degrees();
    for (int degree = 1; degree <= highest; degree++) {
      degrees.add(degree, items * Math.pow(degree, -exponent) / sum);
    }
    return degrees;
  }

  void add(double degree, double items) {
    double atLeastOne = Math.max(1, degree);
    int bucket = Math.min(BUCKETS - 1, (int) (PER_LOG * Math.log(atLeastOne)));
    counts[bucket] += items;
    links[bucket] += items * atLeastOne;
    count += items;
    linkCount += items * atLeastOne;
    used = Math.max(used, bucket + 1);
  }

  double count() {
    return count;
  }

  double mean() {
    return count == 0 ? 1 : linkCount / count;
  }

  /** The share of the items reached when each link is followed with a given probability. */
  double reached(double probability) {
    return count == 0 ? probability : 1 - missed(counts, probability, 0) / count;
  }

  /** As {@link #reached}, for the item at the end of a random link, by one of its other links. */
  double reachedOtherwise(double probability) {
    return count == 0 ? 0 : 1 - missed(links, probability, 1) / linkCount;
  }

  private double missed(double[] weights, double probability, int spentLinks) {
    double sum = 0;
    for (int bucket = 0; bucket < used; bucket++) {
      if (counts[bucket] > 0) {
        double degree = Math.max(0, links[bucket] / counts[bucket] - spentLinks);
        sum += weights[bucket] * Math.pow(Math.max(0, 1 - probability), degree);
      }
    }
    return sum;
  }
}
