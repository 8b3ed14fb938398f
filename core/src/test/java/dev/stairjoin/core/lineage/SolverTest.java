package dev.stairjoin.core.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final long WORK = Precision.DEFAULT_EXACT_WORK;
  private static final List<Lineage> ANSWERS = Formulas.entangled(1500, 6, 22, 0.7);
  private static final double[] TRUTH =
      Arrays.stream(Formulas.solver(0.01, 0.01, Long.MAX_VALUE).all(ANSWERS))
          .mapToDouble(Probability::value)
          .toArray();

  private static double kthBest(int k) {
    return Arrays.stream(TRUTH).sorted().toArray()[TRUTH.length - k];
  }

  /** All that reach the cut are there, with the truth in their interval, and none far below it. */
  private static void assertCut(Probability[] results, double cut, double epsilon) {
    for (int i = 0; i < results.length; i++) {
      if (results[i] == null) {
        assertThat(TRUTH[i], lessThan(cut));
      } else {
        assertThat(TRUTH[i], greaterThanOrEqualTo(Math.max(results[i].low(), cut - 4 * epsilon)));
        assertThat(TRUTH[i], lessThanOrEqualTo(results[i].high()));
        assertThat(results[i].value(), closeTo(TRUTH[i], epsilon));
      }
    }
  }

  @Test
  void exactEarlyStopReturnsJustTheWinners() {
    for (int k : new int[] {1, 10, 400}) {
      assertCut(Formulas.solver(0.01, 0.01, WORK).topK(ANSWERS, k), kthBest(k), 0);
      assertCut(Formulas.solver(0.01, 0.01, WORK).threshold(ANSWERS, kthBest(k)), kthBest(k), 0);
    }
  }

  @Test
  void sampledEarlyStopSavesMostSamples() {
    Solver all = Formulas.solver(0.01, 0.01, 0);
    Solver top = Formulas.solver(0.01, 0.01, 0);
    Solver above = Formulas.solver(0.01, 0.01, 0);
    assertCut(all.all(ANSWERS), 0, 0.01);
    assertCut(top.topK(ANSWERS, 10), kthBest(10), 0.01);
    assertCut(above.threshold(ANSWERS, kthBest(10)), kthBest(10), 0.01);
    assertThat(top.samples(), lessThan(all.samples() / 20));
    assertThat(above.samples(), lessThan(all.samples() / 20));
    assertThat(top.bounded(), greaterThan(top.sampled()));
    assertThat(top.exact() + top.bounded() + top.sampled(), is(1500L));
  }

  @Test
  void fewContendersAreDecidedWithoutSamples() {
    Solver solver = Formulas.solver(0.01, 0.01, WORK);
    solver.topK(ANSWERS.subList(0, 200), 10);
    assertThat(solver.samples(), is(0L));
    assertThat(solver.exact(), lessThan(100L));
  }

  @Test
  void returnsAllTiesAndRanksUnknownsLast() {
    double[] p = {0.5, Double.NaN, 0.9, 0.5, 0, 0.5};
    List<Lineage> answers = IntStream.range(0, 6).mapToObj(e -> Lineage.of(e, p[e])).toList();
    Solver solver = Formulas.solver(0.01, 0.01, WORK);
    assertThat(returned(solver.topK(answers, 0)), empty());
    assertThat(returned(solver.topK(answers, 1)), contains(2));
    assertThat(returned(solver.topK(answers, 2)), contains(0, 2, 3, 5));
    assertThat(returned(solver.topK(answers, 5)), contains(0, 2, 3, 4, 5));
    assertThat(returned(solver.topK(answers, 9)), contains(0, 1, 2, 3, 4, 5));
    assertThat(returned(solver.threshold(answers, 0)), contains(0, 2, 3, 4, 5));
    Lineage unknown = answers.get(1);
    assertThat(
        returned(solver.topK(List.of(unknown, unknown, Lineage.TRUE), 2)), contains(0, 1, 2));
    assertThat(returned(solver.threshold(List.of(), 0.5)), empty());
  }

  @Test
  void thresholdLeavesRoundingToTheCaller() {
    Lineage product = new Formulas.Small(new double[] {0.7, 0.8}, new int[] {0b11}).lineage();
    Probability[] results = Formulas.solver(0.01, 0.01, WORK).threshold(List.of(product), 0.56);
    assertThat(results[0], is(Probability.exact(0.7 * 0.8)));
  }

  @Test
  void workingMemoryIsChargedAndGivenBack() {
    Precision precision = new Precision(0.05, 0.01, 1, true, WORK);
    List<Lineage> answer = Formulas.entangled(1, 40, 1000, 0.2);
    LineageBudget ample = new LineageBudget(64 << 20);
    new Solver(precision, ample, () -> {}).all(answer);
    assertThat(ample.used(), is(0L));
    Solver cramped = new Solver(precision, new LineageBudget(50_000), () -> {});
    Exception e = assertThrows(StairjoinException.class, () -> cramped.all(answer));
    assertThat(e.getMessage(), containsString("memory_limit"));
  }

  private static List<Integer> returned(Probability[] results) {
    return IntStream.range(0, results.length).filter(i -> results[i] != null).boxed().toList();
  }
}
