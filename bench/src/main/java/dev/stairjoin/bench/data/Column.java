package dev.stairjoin.bench.data;

import java.util.SplittableRandom;
import java.util.function.Function;

/** A generated column. */
public record Column(String name, Function<Row, Object> value) {

  /**
   * What a value may depend on.
   *
   * @param size the number of rows in the table
   * @param merit a uniform draw from [0, 1) that the row's columns share, so they can correlate
   */
  public record Row(int id, int size, long seed, double merit, SplittableRandom random) {
    /** Draws a key that this many rows share on average. */
    int key(int rowsPerKey) {
      return random.nextInt(Math.max(1, size / rowsPerKey));
    }

    /** Returns a key that no other row has, in scattered order: the factor is prime. */
    int uniqueKey() {
      return (int) (id * 2_654_435_761L % size);
    }
  }

  static Column key(String name, int rowsPerKey) {
    return new Column(name, row -> row.key(rowsPerKey));
  }

  static Column uniform(String name, double most) {
    return new Column(name, row -> row.random.nextDouble(most));
  }

  static Column conf(Distribution distribution) {
    return new Column("conf", row -> distribution.quantile(row.merit));
  }
}
