package dev.stairjoin.text.optimizer;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks documents at random from those that the sample does not have yet. */
final class Draws {
  private final int[] order;
  private final int[] candidates;
  private final Sample sample;
  private final Random random;

  Draws(BitSet population, int[] candidates, Sample sample, Random random) {
    this.candidates = candidates;
    this.sample = sample;
    this.random = random;
    order = population.stream().toArray();
    Collections.shuffle(Ints.asList(order), random);
  }

  int population() {
    return order.length;
  }

  /**
   * Goes through the run's one random order until it has taken {@code size} documents. It starts
   * over each time, since a filter that has learned more may pass what it once rejected.
   */
  void scan(IntPredicate wanted, IntConsumer retrieve, IntConsumer take, int size) {
    for (int at = 0, taken = 0; at < order.length && taken < size; at++) {
      if (!sample.has(order[at])) {
        retrieve.accept(order[at]);
        if (wanted.test(order[at])) {
          take.accept(order[at]);
          taken++;
        }
      }
    }
  }

  /** Up to {@code size} candidates, each with a probability in proportion to its weight. */
  IntStream weighted(IntPredicate wanted, IntToDoubleFunction weight, int size) {
    int[] pool =
        Arrays.stream(candidates).filter(each -> !sample.has(each) && wanted.test(each)).toArray();
    double[] sums = new double[pool.length];
    double sum = 0;
    for (int at = 0; at < pool.length; at++) {
      sum += weight.applyAsDouble(pool[at]);
      sums[at] = sum;
    }
    return random
        .doubles(size, 0, sum)
        .mapToInt(point -> Arrays.binarySearch(sums, point))
        .map(at -> pool[at < 0 ? -at - 1 : at])
        .distinct();
  }
}
