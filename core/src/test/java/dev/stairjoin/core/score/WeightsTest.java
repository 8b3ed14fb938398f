package dev.stairjoin.core.score;

import static dev.stairjoin.core.score.Scores.CONSTANTS;
import static dev.stairjoin.core.score.Scores.call;
import static dev.stairjoin.core.score.Scores.term;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stairjoin.core.score.Monotonicity.Proof;
import dev.stairjoin.core.score.Score.Operator;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Weights round differently from the score, and still never discard a result that qualifies. */
class WeightsTest {
  private static final List<Range> UNITS = Collections.nCopies(2, new Range(0, 1, false));

  @ParameterizedTest
  @ValueSource(strings = {"MULTIPLY CAST", "ADD ADD SUBTRACT NEGATE MULTIPLY DIVIDE CAST"})
  void aResultReachesTheFloorOfItsOwnScore(String names) {
    List<Operator> operators = Arrays.stream(names.split(" ")).map(Operator::valueOf).toList();
    Random random = new Random(1);
    int checked = 0;
    for (int i = 0; i < 20_000; i++) {
      Score score = Scores.random(random, operators, 3);
      List<Range> ranges = Scores.randomRanges(random);
      Weights weights =
          Monotonicity.analyze(score, ranges, CONSTANTS) instanceof Proof
              ? Weights.of(score, ranges, CONSTANTS, random.nextBoolean())
              : null;
      for (int sample = 0; weights != null && sample < 10; sample++, checked++) {
        Double[] point = Scores.point(random, ranges);
        double total = 0;
        for (int input = point.length - 1; input >= 0; input--) {
          total += weights.weight(input, point[input]);
        }
        double floor = weights.floor(Scores.evaluate(score, point));
        assertEquals(true, total >= floor, () -> score + " at " + List.of(point));
      }
    }
    assertThat(checked, greaterThan(50_000));
  }

  @ParameterizedTest
  @CsvSource({"ADD, 1.000001", "MULTIPLY, 0.250001"})
  void theFloorDiscardsWhatClearlyFallsShort(Operator operator, double cut) {
    Weights weights = Weights.of(call(operator, term(0), term(1)), UNITS, CONSTANTS, true);
    assertThat(weights.weight(0, 0.5) + weights.weight(1, 0.5), lessThan(weights.floor(cut)));
  }

  @Test
  void onlySumsAndProductsHaveWeights() {
    Score least = call(Operator.LEAST, term(0), term(1));
    assertThat(Weights.of(least, UNITS, CONSTANTS, true), nullValue());
  }
}
