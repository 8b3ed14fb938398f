package dev.stairjoin.core.column;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongSortTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 33, 100, 5000, 200_000})
  void agreesWithAStableSort(int size) {
    Random random = new Random(size);
    List<LongSupplier> shapes =
        List.of(
            random::nextLong,
            () -> random.nextInt(3),
            () -> random.nextLong() >> random.nextInt(64),
            () -> SortKeys.of(random.nextDouble()),
            () -> random.nextInt(50) == 0 ? Long.MIN_VALUE : Long.MAX_VALUE - random.nextInt(1000));
    for (LongSupplier shape : shapes) {
      long[] original = new long[size + 5];
      Arrays.setAll(original, i -> shape.getAsLong());
      Integer[] expected = IntStream.range(0, size + 5).boxed().toArray(Integer[]::new);
      Arrays.sort(expected, 3, size + 3, (a, b) -> Long.compare(original[b], original[a]));

      long[] keys = original.clone();
      int[] values = IntStream.range(0, size + 5).toArray();
      LongSort.descending(keys, values, 3, size + 3);
      assertArrayEquals(Arrays.stream(expected).mapToInt(i -> i).toArray(), values);
      assertArrayEquals(Arrays.stream(values).mapToLong(i -> original[i]).toArray(), keys);
    }
  }

  @Test
  void keysOfDoublesKeepTheirOrder() {
    double[] ascending = {
      Double.NEGATIVE_INFINITY,
      -1,
      -Double.MIN_VALUE,
      0,
      Double.MIN_VALUE,
      1,
      Double.POSITIVE_INFINITY,
      Double.NaN
    };
    long previous = Long.MIN_VALUE;
    for (double value : ascending) {
      assertThat(SortKeys.of(value), greaterThan(previous));
      previous = SortKeys.of(value);
      assertThat(SortKeys.toDouble(previous), is(value));
    }
    assertThat(previous, lessThan(Long.MAX_VALUE));
    assertThat(SortKeys.of(-0.0), is(SortKeys.of(0.0)));
  }
}
