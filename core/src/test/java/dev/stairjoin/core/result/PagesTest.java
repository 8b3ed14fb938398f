package dev.stairjoin.core.result;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.JoinFixture;
import dev.stairjoin.core.JoinFixture.Result;
import dev.stairjoin.core.RankedJoin;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.score.Score.Operator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** No result repeats or goes missing where one page ends and the next begins. */
class PagesTest {
  @ParameterizedTest
  @CsvSource({"WIDENING, 2", "WIDENING, 1000", "BLOCKS, 2", "BLOCKS, 1000"})
  void smallPagesKeepTheOrderAndTheMemoryLimit(Algorithm algorithm, int levels) {
    JoinFixture join = tied(300, levels).thenByIds().blocks(16, 16).memoryLimit(10_000);
    List<Result> all = join.exhaustive();
    assertThat(join.top(algorithm, all.size() + 1), is(all));
    assertThat(join.profile().count(Profile.Counter.PEAK_BUFFER), lessThan(all.size() / 10L));
  }

  @ParameterizedTest
  @CsvSource({"WIDENING, 1", "WIDENING, 3", "WIDENING, 30", "BLOCKS, 3"})
  void tiesMayOutnumberAPage(Algorithm algorithm, int levels) {
    JoinFixture join = tied(300, levels).memoryLimit(5000);
    List<Result> all = join.exhaustive();
    List<Result> paged = join.top(algorithm, all.size() + 1);
    assertThat(scores(paged), is(scores(all)));
    assertThat(new HashSet<>(paged), is(new HashSet<>(all)));
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDENING", "BLOCKS"})
  void everyPageAppliesTheConditions(Algorithm algorithm) {
    JoinFixture join =
        tied(100, 1000)
            .where(cells -> cells.get(0, JoinFixture.ID) < cells.get(1, JoinFixture.ID))
            .thenByIds()
            .memoryLimit(2000);
    List<Result> all = join.exhaustive();
    assertThat(join.top(algorithm, all.size() + 1), is(all));
  }

  @Test
  void anOffsetIsSkippedOnce() {
    JoinFixture join = tied(300, 5).thenByIds().memoryLimit(5000);
    List<Result> all = join.exhaustive();
    for (int offset : new int[] {0, 1, 700, all.size() - 3, all.size()}) {
      assertThat(
          JoinFixture.take(join.open(Algorithm.WIDENING).ordered(offset, 10), all.size()),
          is(all.subList(offset, Math.min(offset + 10, all.size()))));
    }
  }

  @Test
  void theFirstRowsOfAnUnlimitedSortComeFromShortPrefixes() {
    JoinFixture join = tied(50_000, 1_000_000);
    Rows rows = join.open(Algorithm.WIDENING).ordered(0, RankedJoin.ALL);
    assertThat(JoinFixture.take(rows, 100), hasSize(100));
    assertThat(join.reads(), lessThan(2500L));
  }

  private static List<Double> scores(List<Result> results) {
    return results.stream().map(Result::score).toList();
  }

  /** A join of two inputs whose terms take so many different values. */
  private static JoinFixture tied(int size, int levels) {
    Random random = new Random(levels);
    return new JoinFixture(Operator.ADD)
        .chain(size, row -> random.nextInt(30), row -> random.nextInt(levels))
        .chain(size, row -> random.nextInt(30), row -> random.nextInt(levels));
  }
}
