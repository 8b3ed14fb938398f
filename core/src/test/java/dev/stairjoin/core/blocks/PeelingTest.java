package dev.stairjoin.core.blocks;

import static dev.stairjoin.core.Algorithm.THRESHOLD1;
import static dev.stairjoin.core.Algorithm.THRESHOLD2;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.JoinFixture;
import dev.stairjoin.core.JoinFixture.Result;
import dev.stairjoin.core.join.Profile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The read costs of Threshold1 and Threshold2. */
class PeelingTest {
  @ParameterizedTest
  @CsvSource({
    "2 2,         1,  6,  6,  6,  4",
    "3 3 3,       2,  9,  9,  9,  6",
    "4 4 4 4,     2, 12, 12, 12,  8",
    "3 3 3 3,     3, 10,  7,  7,  7",
    "4 3 3 3,     3, 11, 11,  9,  8",
    "5 5 3 3 3 3, 2, 17, 19, 17, 11"
  })
  void smallStairs(String widths, int memory, long first, long second, long best, long bound) {
    Stair stair = Stair.parse(widths);
    assertThat(reads(stair, memory, THRESHOLD1), is(first));
    assertThat(reads(stair, memory, THRESHOLD2), is(second));
    assertThat(stair.bestPeeling(memory), is(best));
    assertThat(stair.lowerBound(memory), is(bound));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 8, 12})
  void randomStairsStayWithinTheRatios(int memory) {
    Random random = new Random(memory);
    for (int i = 0; i < 200; i++) {
      Stair stair = Stair.random(random, 50);
      long first = reads(stair, memory, THRESHOLD1);
      assertThat(stair.toString(), first, is(stair.threshold1Cost(memory)));
      assertThat(stair.toString(), first, lessThan(2 * stair.lowerBound(memory)));
      long best = stair.bestPeeling(memory);
      assertThat(
          stair.toString(),
          reads(stair, memory, THRESHOLD2),
          allOf(greaterThanOrEqualTo(best), lessThanOrEqualTo(3 * best / 2)));
    }
  }

  @Test
  void aTallStripBringsThreshold1NearTwiceTheOptimum() {
    Stair strip = new Stair(Collections.nCopies(200, 10));
    assertThat(reads(strip, 10, THRESHOLD1), is(400L));
    assertThat(reads(strip, 10, THRESHOLD2), is(210L));
    assertThat(strip.lowerBound(10), is(210L));
  }

  @Test
  void aSquareWithALipBringsThreshold2NearThreeHalves() {
    Stair square = Stair.hook(102, 100, 100);
    assertThat(reads(square, 100, THRESHOLD2), is(303L));
    assertThat(square.bestPeeling(100), is(204L));
  }

  @Test
  void onlyThreshold2LooksAhead() {
    JoinFixture join = Stair.hook(40, 40, 20).join().above(0).blocks(8, 8);
    JoinFixture.take(join.open(THRESHOLD1).unordered(), Integer.MAX_VALUE);
    assertThat(join.profile().count(Profile.Counter.LOOKUPS), is(0L));
    JoinFixture.take(join.open(THRESHOLD2).unordered(), Integer.MAX_VALUE);
    assertThat(join.profile().count(Profile.Counter.LOOKUPS), greaterThan(0L));
  }

  /** Also checks that each live cell is tested once, and no other. */
  private static long reads(Stair stair, int memory, Algorithm algorithm) {
    JoinFixture join = stair.join().above(0).blocks(memory, memory);
    List<Result> results = JoinFixture.take(join.open(algorithm).unordered(), Integer.MAX_VALUE);
    results.sort(Comparator.comparingDouble(Result::score).reversed());
    assertThat(results, is(join.exhaustive()));
    assertThat(join.profile().count(Profile.Counter.PAIRS), is((long) stair.area()));
    return join.reads();
  }
}
