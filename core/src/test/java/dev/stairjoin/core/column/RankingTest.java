package dev.stairjoin.core.column;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest {
  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void everyHeadIsAPrefixOfTheStableOrder(boolean descending, boolean nullsFirst) {
    Random random = new Random(1);
    List<IntFunction<Long>> shapes =
        List.of(
            row -> random.nextLong(),
            row -> (long) row / 3,
            row -> random.nextInt(5) < 2 ? 1000L : random.nextInt(1000),
            row ->
                random.nextInt(100) == 0
                    ? null
                    : (Long) (random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE),
            row -> random.nextInt(20) > 0 ? null : (Long) random.nextLong());
    Comparator<Long> values = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
    Comparator<Long> order =
        nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    for (int size : new int[] {0, 1, 100, 60_000}) {
      for (IntFunction<Long> shape : shapes) {
        List<Long> list = IntStream.range(0, size).mapToObj(shape).toList();
        int[] expected =
            IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparing(list::get, order))
                .mapToInt(i -> i)
                .toArray();
        Ranking ranking = new Ranking(Column.of(ColumnType.LONG, list), descending, nullsFirst);
        for (int n : new int[] {0, 1, 5000, 25_000, Integer.MAX_VALUE}) {
          int[] head = ranking.first(n);
          assertThat(Math.min(n, size), lessThanOrEqualTo(head.length));
          assertArrayEquals(Arrays.copyOf(expected, head.length), head);
        }
      }
    }
  }

  @Test
  void sortsOnlyAHeadEvenAmongTies() {
    Random random = new Random(2);
    ColumnBuilder builder = new ColumnBuilder(ColumnType.DOUBLE);
    for (int row = 0; row < 1_000_000; row++) {
      builder.addDouble(random.nextInt(5) < 2 ? 1 : random.nextDouble());
    }
    Ranking ranking = new Ranking(builder.build(), true, false);
    int[] head = ranking.first(256);
    assertThat(head.length, lessThan(20_000));
    assertThat(ranking.first(2000), sameInstance(head));
  }
}
