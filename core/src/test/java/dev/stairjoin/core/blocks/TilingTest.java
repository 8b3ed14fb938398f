package dev.stairjoin.core.blocks;

import static dev.stairjoin.core.Algorithm.BLOCKS;
import static dev.stairjoin.core.JoinFixture.ID;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.JoinFixture;
import dev.stairjoin.core.JoinFixture.Result;
import dev.stairjoin.core.RankedJoin;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.score.Score.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The read costs of Top-k, and the streaming of Sorted. */
class TilingTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "4, 4", "10, 10", "8, 1", "3, 12"})
  void topKVisitsOnlyTilesWithALiveCorner(int height, int length) {
    Random random = new Random(31L * height + length);
    for (int i = 0; i < 150; i++) {
      Stair stair = Stair.random(random, 50);
      JoinFixture join = stair.join().blocks(height, length);
      assertThat(join.top(BLOCKS, stair.area()), is(join.exhaustive().subList(0, stair.area())));
      assertCost(join, stair, height, length);
    }
  }

  @Test
  void aSelectivePredicateCostsNoMoreThanTheStairOfItsKthResult() {
    Random random = new Random(7);
    for (int i = 0; i < 100; i++) {
      double[] r = random.doubles(80).map(x -> -x).sorted().map(x -> -x).toArray();
      double[] s = random.doubles(80).toArray();
      int modulus = 1 + random.nextInt(20);
      JoinFixture join =
          new JoinFixture(Operator.MULTIPLY)
              .input(r.length, row -> r[row])
              .input(s.length, row -> s[row])
              .where(cells -> (cells.get(0, ID) + cells.get(1, ID)) % modulus == 0)
              .blocks(6, 6);
      int k = 1 + random.nextInt(100);
      List<Result> top = join.top(BLOCKS, k);
      assertThat(top, is(join.exhaustive().subList(0, k)));
      double kth = top.get(k - 1).score();
      List<Integer> widths =
          Arrays.stream(r)
              .mapToObj(x -> (int) Arrays.stream(s).filter(y -> x * y >= kth).count())
              .filter(width -> width > 0)
              .toList();
      assertCost(join, new Stair(widths), 6, 6);
    }
  }

  @Test
  void aHookStaysWithinThreeTimesTheBestSchedule() {
    Stair hook = Stair.hook(101, 100, 1);
    JoinFixture join = hook.join().blocks(100, 100);
    assertThat(join.top(BLOCKS, hook.area()), hasSize(hook.area()));
    assertThat(hook.bestPeeling(100), is(203L));
    assertCost(join, hook, 100, 100);
  }

  @Test
  void sortedReturnsItsFirstRowsAfterAFewTiles() {
    JoinFixture join = uniform(5000).blocks(10, 10);
    List<Result> first = JoinFixture.take(join.open(BLOCKS).ordered(0, RankedJoin.ALL), 10);
    assertThat(join.reads(), lessThan(300L));
    assertThat(first, is(join.top(Algorithm.WIDENING, 10)));
  }

  @Test
  void sortedReportsABufferThatGrowsWithTheTiles() {
    JoinFixture join = uniform(200);
    List<Result> all = join.exhaustive();
    long smaller = 0;
    for (int length : new int[] {2, 10, 50}) {
      assertThat(join.blocks(10, length).top(BLOCKS, RankedJoin.ALL), is(all));
      long peak = join.profile().count(Profile.Counter.PEAK_BUFFER);
      assertThat(peak, allOf(greaterThan(smaller), lessThan(all.size() / 3L)));
      smaller = peak;
    }
  }

  @Test
  void sortedThresholdNeverLeavesTheStair() {
    Stair stair = Stair.hook(30, 30, 12);
    JoinFixture join = stair.join().above(0).blocks(5, 5);
    assertThat(join.top(BLOCKS, RankedJoin.ALL), is(join.exhaustive()));
    assertThat(join.profile().count(Profile.Counter.STEPS), is(stair.tiles(5, 5)));
  }

  @Test
  void sortedSpillsWhenItsBufferOutgrowsMemory() {
    JoinFixture join = uniform(200).blocks(100, 100).memoryLimit(2000);
    assertThat(join.top(BLOCKS, RankedJoin.ALL), is(join.exhaustive()));
    assertThat(join.profile().count(Profile.Counter.SPILLED), greaterThan(1000L));
  }

  private static JoinFixture uniform(int size) {
    Random random = new Random(size);
    return new JoinFixture(Operator.MULTIPLY)
        .chain(size, row -> random.nextInt(10), row -> random.nextDouble())
        .chain(size, row -> random.nextInt(10), row -> random.nextDouble());
  }

  /** The factor of 3 is promised only for square tiles no larger than the stair. */
  private static void assertCost(JoinFixture join, Stair stair, int height, int length) {
    long perTile = height + length;
    assertThat(
        stair.toString(), join.reads(), lessThanOrEqualTo(perTile * stair.tiles(height, length)));
    if (height == length && stair.rows() >= height && stair.width(0) >= height) {
      assertThat(stair.toString(), join.reads(), lessThanOrEqualTo(3 * stair.bestPeeling(height)));
    }
  }
}
