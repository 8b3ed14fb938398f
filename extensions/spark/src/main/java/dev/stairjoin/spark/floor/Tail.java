package dev.stairjoin.spark.floor;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A sketch that tells which value lies at any depth below the greatest, with an error of about a
 * tenth of that depth. An ordinary quantile sketch errs by a share of all the rows, which is more
 * than a whole prefix.
 *
 * <p>Level j is a sample of one row in 8^j, of which the greatest few hundred values are kept. An
 * error here makes a prefix longer or shorter than was meant, and never changes an answer.
 */
final class Tail implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int BITS_PER_LEVEL = 3;
  private static final int KEPT = 512;

  private final List<Level> levels = new ArrayList<>();

  /** Adds a value to as many levels as some random bits say. */
  void add(double value, long random) {
    for (int level = Long.numberOfTrailingZeros(random) / BITS_PER_LEVEL; level >= 0; level--) {
      level(level).add(value);
    }
  }

  /** Whether these random bits put a value in a sample, besides the level that has all rows. */
  static boolean isSampled(long random) {
    return Long.numberOfTrailingZeros(random) >= BITS_PER_LEVEL;
  }

  /** A value below this, unless it is sampled, changes nothing. */
  double floor() {
    return level(0).floor;
  }

  void addAll(Tail other) {
    for (int level = 0; level < other.levels.size(); level++) {
      for (double value : other.levels.get(level).ascending()) {
        level(level).add(value);
      }
    }
  }

  /** Values by their estimated depth, from 1 up to {@code count - 1}. They never rise. */
  NavigableMap<Long, Double> byDepth(long count) {
    NavigableMap<Long, Double> rungs = new TreeMap<>();
    long lastDepth = 0;
    double last = Double.POSITIVE_INFINITY;
    for (int level = 0; level < levels.size(); level++) {
      double[] values = levels.get(level).ascending();
      for (int rank = 0; rank < values.length; rank++) {
        long depth = ((rank + 1L) << (BITS_PER_LEVEL * level)) - 1;
        double value = values[values.length - 1 - rank];
        if (depth > lastDepth && depth < count && value <= last) {
          rungs.put(depth, value);
          lastDepth = depth;
          last = value;
        }
      }
    }
    return rungs;
  }

  private Level level(int level) {
    while (levels.size() <= level) {
      levels.add(new Level());
    }
    return levels.get(level);
  }

  private static final class Level implements Serializable {
    private static final long serialVersionUID = 1L;

    private final double[] values = new double[2 * KEPT];
    private int size;
    private double floor = Double.NEGATIVE_INFINITY;

    void add(double value) {
      if (value > floor) {
        values[size++] = value;
        if (size == values.length) {
          System.arraycopy(ascending(), 0, values, 0, KEPT);
          size = KEPT;
          floor = values[0];
        }
      }
    }

    double[] ascending() {
      Arrays.sort(values, 0, size);
      return Arrays.copyOfRange(values, Math.max(0, size - KEPT), size);
    }
  }
}
