package dev.stairjoin.core.score;

import static dev.stairjoin.core.score.Scores.CONSTANTS;
import static dev.stairjoin.core.score.Scores.call;
import static dev.stairjoin.core.score.Scores.constant;
import static dev.stairjoin.core.score.Scores.evaluate;
import static dev.stairjoin.core.score.Scores.term;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Monotonicity.Finding;
import dev.stairjoin.core.score.Monotonicity.Proof;
import dev.stairjoin.core.score.Score.Operator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A proof is never wrong, and each doubt has a case that nothing else spoils. */
class MonotonicityTest {
  private static final Score A = term(0);
  private static final Score B = term(1);
  private static final Range POSITIVE = new Range(0.5, 2, false);
  private static final Range UNIT = new Range(0, 1, false);
  private static final Range SIGNED = new Range(-1, 1, false);
  private static final Range NULLABLE = new Range(0.5, 2, true);

  @Test
  void sampledPointsAgreeWithEveryProof() {
    Random random = new Random(1);
    int proofs = 0;
    for (int i = 0; i < 20_000; i++) {
      Score score = Scores.random(random, List.of(Operator.values()), 3);
      List<Range> ranges = Scores.randomRanges(random);
      if (Monotonicity.analyze(score, ranges, CONSTANTS) instanceof Proof proof) {
        proofs++;
        for (int sample = 0; sample < 20; sample++) {
          checkSample(random, score, ranges, proof);
        }
      }
    }
    assertThat(proofs, greaterThan(5000));
  }

  private static void checkSample(Random random, Score score, List<Range> ranges, Proof proof) {
    int input = random.nextInt(ranges.size());
    Double[] low = Scores.point(random, ranges);
    Double[] high = low.clone();
    double other = Scores.point(random, ranges)[input];
    high[input] = Math.max(low[input], other);
    low[input] = Math.min(low[input], other);
    double before = evaluate(score, low);
    double after = evaluate(score, high);
    Supplier<String> place = () -> score + " from " + List.of(low) + " to " + List.of(high);
    assertEquals(true, Double.isFinite(before) && Double.isFinite(after), place);
    assertEquals(true, proof.risesWith(input) ? before <= after : before >= after, place);
    if (ranges.get(input).nullable() && before != after) {
      Double[] unknown = low.clone();
      unknown[input] = null;
      assertEquals(null, evaluate(score, unknown), place);
    }
  }

  @Test
  void findsWhichInputsTheScoreFallsWith() {
    Range negative = new Range(-2, -1, false);
    assertThat(analyze(call(Operator.SUBTRACT, A, B), SIGNED), is(new Proof(0b10)));
    assertThat(analyze(call(Operator.DIVIDE, B, A), POSITIVE), is(new Proof(0b01)));
    assertThat(analyze(call(Operator.MULTIPLY, A, B), negative), is(new Proof(0b10)));
    assertThat(analyze(call(Operator.POWER, A, constant(2)), POSITIVE), is(new Proof(0b01)));
  }

  @Test
  void aBareTermNeedsNoFiniteRange() {
    assertThat(analyze(A, new Range(Double.NaN, Double.NaN, true)), is(new Proof(0)));
  }

  static Stream<Arguments> doubts() {
    Score sum = call(Operator.ADD, A, B);
    Score integers = new Score.Call(Operator.ADD, NumberType.integer(32), List.of(A, B));
    String skipsNull = "has a value for rows whose term is NULL";
    String notFinite = "reads a value that is NaN or infinite";
    String power = "may take a root or power of a negative number";
    return Stream.of(
        arguments("has a factor that takes both signs", call(Operator.MULTIPLY, A, B), SIGNED),
        arguments("may overflow", call(Operator.EXP, A), new Range(0, 710, false)),
        arguments("may overflow", integers, new Range(0, Integer.MAX_VALUE, false)),
        arguments(notFinite, sum, new Range(Double.NaN, Double.NaN, false)),
        arguments(notFinite, sum, new Range(0, Double.POSITIVE_INFINITY, false)),
        arguments("may divide by zero", call(Operator.DIVIDE, B, A), UNIT),
        arguments("may take the logarithm of zero or less", call(Operator.LN, A), UNIT),
        arguments(power, call(Operator.POWER, A, constant(1)), SIGNED),
        arguments(power, call(Operator.POWER, A, constant(2)), UNIT),
        arguments(skipsNull, call(Operator.COALESCE, A, constant(0)), NULLABLE),
        arguments(skipsNull, call(Operator.LEAST_KNOWN, A, B), NULLABLE),
        arguments(skipsNull, call(Operator.GREATEST_KNOWN, A, B), NULLABLE),
        arguments(skipsNull, call(Operator.RISING, A, B), NULLABLE));
  }

  @ParameterizedTest
  @MethodSource("doubts")
  void doubtsOnlyTheRangeAtFault(String reason, Score score, Range range) {
    assertThat(analyze(score, range), is(new Doubt(reason)));
    assertThat(analyze(score, POSITIVE), instanceOf(Proof.class));
  }

  @Test
  void doubtsAnInputThatPullsBothWays() {
    assertThat(
        analyze(call(Operator.SUBTRACT, call(Operator.MULTIPLY, A, B), A), POSITIVE),
        is(new Doubt("both rises and falls with one input")));
  }

  @ParameterizedTest
  @EnumSource(names = {"POWER", "ROUND"})
  void doubtsANullArgument(Operator operator) {
    Score score = call(operator, A, constant(0));
    assertThat(
        Monotonicity.analyze(score, List.of(POSITIVE), List.of(Range.of(null))),
        is(new Doubt("is NULL")));
  }

  private static Finding analyze(Score score, Range first) {
    return Monotonicity.analyze(score, List.of(first, POSITIVE), CONSTANTS);
  }
}
