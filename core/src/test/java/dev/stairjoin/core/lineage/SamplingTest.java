package dev.stairjoin.core.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SamplingTest {
  @Test
  void intervalsHoldAsOftenAsPromised() {
    Random random = new Random(1);
    int sampled = 0;
    int missed = 0;
    for (int i = 0; i < 2000; i++) {
      Formulas.Small formula = Formulas.small(random);
      Solver solver = Formulas.solver(new Precision(0.01, 0.1, i, true, 0));
      Probability p = solver.all(List.of(formula.lineage()))[0];
      assertThat(p.value() - p.low(), closeTo(0.005, 0.005 + 1e-15));
      assertThat(p.high() - p.value(), closeTo(0.005, 0.005 + 1e-15));
      if (solver.sampled() > 0) {
        double truth = formula.truth();
        assertThat(p.isExact(), is(false));
        sampled++;
        missed += truth < p.low() || truth > p.high() ? 1 : 0;
      }
    }
    assertThat(sampled, greaterThan(300));
    assertThat(missed, lessThanOrEqualTo(sampled / 10));
  }

  /** Certain bounds could hide a biased estimator, so this looks at the samples alone. */
  @Test
  void bothEstimatorsHoldInEveryRound() {
    Random random = new Random(2);
    int[] runs = new int[2];
    int[] missed = new int[2];
    while (Math.min(runs[0], runs[1]) < 100) {
      Formulas.Small formula = Formulas.small(random);
      Dnf dnf = formula.lineage().dnf();
      double truth = formula.truth();
      int estimator = new Sampler(dnf, 0).scale() < 1 ? 0 : 1;
      Simulation simulation = new Simulation(dnf, random.nextLong(), Math.log(0.05));
      boolean held = true;
      while (simulation.samples() < 20_000) {
        simulation.drawRound(Formulas.unlimited(), () -> {});
        held &= simulation.low() <= truth + 1e-14 && truth - 1e-14 <= simulation.high();
      }
      runs[estimator]++;
      missed[estimator] += held ? 0 : 1;
    }
    assertThat(missed[0], lessThanOrEqualTo(runs[0] / 20));
    assertThat(missed[1], lessThanOrEqualTo(runs[1] / 20));
  }

  @Test
  void resultsDependOnTheSeedAndNotOnTheOrder() {
    List<Lineage> answers = Formulas.entangled(400, 8, 30, 0.6);
    List<Lineage> reversed = new ArrayList<>(answers);
    Collections.reverse(reversed);
    for (long work : new long[] {0, 500}) {
      List<Probability> forward = Arrays.asList(Formulas.solver(0.02, 0.01, work).topK(answers, 5));
      List<Probability> backward =
          Arrays.asList(Formulas.solver(0.02, 0.01, work).topK(reversed, 5));
      Collections.reverse(backward);
      assertThat(backward, is(forward));
      Solver reseeded = Formulas.solver(new Precision(0.02, 0.01, 2, true, work));
      assertThat(Arrays.asList(reseeded.topK(answers, 5)), not(forward));
    }
  }

  @Test
  void pollCancelsALongSimulation() {
    long[] polls = {0};
    Runnable poll =
        () -> {
          if (++polls[0] > 50) {
            throw new StairjoinException("Statement canceled");
          }
        };
    Solver solver = new Solver(new Precision(1e-9, 0.01, 1, true, 0), Formulas.unlimited(), poll);
    assertThrows(StairjoinException.class, () -> solver.all(Formulas.entangled(1, 8, 30, 0.6)));
  }

  @Test
  void refusesAnImpossiblePrecision() {
    Exception e = assertThrows(StairjoinException.class, () -> Formulas.solver(0, 0.01, 0));
    assertThat(e.getMessage(), is("epsilon must be above 0 and below 1, not 0.0"));
  }
}
