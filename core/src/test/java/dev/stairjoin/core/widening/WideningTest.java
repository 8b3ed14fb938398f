package dev.stairjoin.core.widening;

import static dev.stairjoin.core.Algorithm.WIDENING;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.stairjoin.core.JoinFixture;
import dev.stairjoin.core.JoinFixture.Result;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.score.Score.Operator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prefix widening reads little of kind data, and stays linear on unkind data. */
class WideningTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"1, ADD", "2, MULTIPLY", "3, ADD", "4, MULTIPLY", "5, ADD"})
  void chainsAgreeWithNestedLoops(int inputs, Operator operator) {
    JoinFixture join = new JoinFixture(operator).thenByIds();
    for (int i = 0; i < inputs; i++) {
      join.chain(600, row -> random.nextInt(400), row -> random.nextInt(50) / 50.0);
    }
    List<Result> all = join.exhaustive();
    for (int k : new int[] {1, 10, 300, all.size()}) {
      assertThat(join.top(WIDENING, k), is(all.subList(0, k)));
    }
  }

  @Test
  void uniformDataIsBarelyRead() {
    JoinFixture join = uniform(100_000);
    assertThat(join.top(WIDENING, 10), hasSize(10));
    assertThat(join.reads(), lessThan(4000L));
  }

  @Test
  void aThresholdReadsExactlyTheRowsThatCanPassIt() {
    JoinFixture join =
        new JoinFixture(Operator.ADD)
            .chain(5000, row -> row, row -> -row)
            .chain(5000, row -> row, row -> -2 * row)
            .above(-1000);
    assertThat(JoinFixture.take(join.open(WIDENING).unordered(), 5000), hasSize(334));
    assertThat(join.profile().rowsRead(0), is(1000L));
    assertThat(join.profile().rowsRead(1), is(500L));
  }

  @Test
  void oneHotKeyIsNotEnumerated() {
    JoinFixture join = new JoinFixture(Operator.MULTIPLY);
    for (int i = 0; i < 3; i++) {
      join.chain(20_000, row -> 0, row -> random.nextDouble());
    }
    assertThat(join.top(WIDENING, 100), hasSize(100));
    assertThat(join.profile().count(Profile.Counter.PAIRS), lessThan(20_000L));
  }

  @Test
  void bestRowsThatNeverJoinCostOnePass() {
    int size = 50_000;
    JoinFixture join =
        new JoinFixture(Operator.MULTIPLY)
            .chain(size, row -> row, row -> row)
            .chain(size, row -> row, row -> size - row);
    assertThat(join.top(WIDENING, 1), contains(new Result(List.of(25_000, 25_000), 625e6)));
    assertThat(join.profile().count(Profile.Counter.STEPS), lessThan(7L));
    assertThat(join.profile().count(Profile.Counter.PAIRS), lessThan(2L * size));
  }

  @Test
  void aScoreInDoubtIsAnsweredInFull() {
    JoinFixture join =
        new JoinFixture(Operator.MULTIPLY)
            .chain(1000, row -> row % 300, row -> random.nextGaussian())
            .chain(1000, row -> row % 300, row -> random.nextGaussian());
    assertThat(join.top(WIDENING, 5), is(join.exhaustive().subList(0, 5)));
    assertThat(join.reads(), is(2000L));
    assertThat(join.profile().notes(), contains(containsString("takes both signs")));
  }

  private JoinFixture uniform(int size) {
    return new JoinFixture(Operator.MULTIPLY)
        .chain(size, row -> random.nextInt(size / 10), row -> random.nextDouble())
        .chain(size, row -> random.nextInt(size / 10), row -> random.nextDouble());
  }
}
