package dev.stairjoin.core.join;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the index with a map of lists. The largest size is filled by several threads. */
class KeyIndexTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 100, 5000, 140_000})
  void groupsAsAMapDoes(int count) {
    check(count, i -> i - 50);
    check(count, i -> random.nextInt(count / 10 + 1));
    check(count, i -> random.nextLong());
    check(count, i -> (long) random.nextInt(count / 3 + 1) << 40);
    check(count, i -> 7);
    check(count, i -> i % 2 == 0 ? Long.MIN_VALUE + i / 4 : Long.MAX_VALUE - i / 4);
    check(count, i -> Long.MAX_VALUE - i);
  }

  private void check(int count, IntToLongFunction code) {
    // The codes past the count must be ignored.
    long[] codes = IntStream.range(0, count + 5).mapToLong(code).toArray();
    Map<Long, List<Integer>> expected = new HashMap<>();
    for (int i = 0; i < count; i++) {
      expected.computeIfAbsent(codes[i], unused -> new ArrayList<>()).add(i);
    }
    KeyIndex index = new KeyIndex(codes, count);
    assertThat(index.isUnique(), is(expected.size() == count));
    LongStream.concat(Arrays.stream(codes), LongStream.of(0, -51, Long.MIN_VALUE, Long.MAX_VALUE))
        .distinct()
        .forEach(probe -> assertEquals(expected.get(probe), entries(index, probe)));
  }

  private static List<Integer> entries(KeyIndex index, long code) {
    int group = index.find(code);
    return group == KeyIndex.NONE
        ? null
        : IntStream.range(index.start(group), index.end(group)).mapToObj(index::entry).toList();
  }
}
