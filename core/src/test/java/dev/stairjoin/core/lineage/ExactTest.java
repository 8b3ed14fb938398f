package dev.stairjoin.core.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactTest {
  private static Probability solve(Lineage lineage, long work) {
    return Formulas.solver(0.01, 0.01, work).all(List.of(lineage))[0];
  }

  private static void assertExact(Probability actual, double expected) {
    assertThat(actual.toString(), actual.isExact(), is(true));
    assertThat(actual.value(), closeTo(expected, 1e-12 * expected));
  }

  @Test
  void agreesWithAllWorlds() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      Formulas.Small formula = Formulas.small(random);
      assertExact(solve(formula.lineage(), Precision.DEFAULT_EXACT_WORK), formula.truth());
    }
  }

  @Test
  void boundsHoldWhateverTheWork() {
    Random random = new Random(2);
    double[] widths = new double[4];
    for (int i = 0; i < 1000; i++) {
      Formulas.Small formula = Formulas.small(random);
      Dnf dnf = formula.lineage().dnf();
      double truth = formula.truth();
      for (int step = 0; step < widths.length; step++) {
        Bounds bounds =
            step == 0
                ? Bounds.of(dnf)
                : Expansion.solve(dnf, 200L * (step - 1), Formulas.unlimited(), () -> {});
        assertThat(bounds.low(), lessThanOrEqualTo(truth * (1 + 1e-13)));
        assertThat(bounds.high(), greaterThanOrEqualTo(truth * (1 - 1e-13)));
        widths[step] += bounds.high() - bounds.low();
      }
    }
    assertThat(widths[3], lessThan(widths[0] / 4));
  }

  /** A formula in which each event is written once, and its probability. */
  private record ReadOnce(Lineage lineage, double p) {
    static ReadOnce of(Random random, int depth) {
      if (depth == 0 || random.nextInt(5) == 0) {
        double p = 0.05 + 0.9 * random.nextDouble();
        return new ReadOnce(Lineage.of(random.nextLong(), p), p);
      }
      ReadOnce a = of(random, depth - 1);
      ReadOnce b = of(random, depth - 1);
      LineageBudget budget = Formulas.unlimited();
      return random.nextBoolean()
          ? new ReadOnce(Lineage.and(a.lineage, b.lineage, budget), a.p * b.p)
          : new ReadOnce(
              new Lineage.Builder(budget).or(a.lineage).or(b.lineage).build(),
              a.p + b.p - a.p * b.p);
    }
  }

  @Test
  void readOnceFormulasTakeNoWork() {
    Random random = new Random(3);
    for (int i = 0; i < 300; i++) {
      ReadOnce formula = ReadOnce.of(random, 5);
      Bounds bounds = Expansion.solve(formula.lineage().dnf(), 0, Formulas.unlimited(), () -> {});
      assertExact(new Probability(bounds.low(), bounds.low(), bounds.high()), formula.p());
    }
  }

  /** R(x), S(x, y), T(x, z), with three rows of S and of T for each x. */
  @Test
  void largeHierarchicalLineageIsExact() {
    int groups = 20_000;
    double[] p = new double[7 * groups];
    Arrays.fill(p, 0.02);
    Lineage.Builder builder = new Lineage.Builder(Formulas.unlimited());
    for (int x = 0; x < p.length; x += 7) {
      for (int pair = 0; pair < 9; pair++) {
        Formulas.add(builder, p, x, x + 1 + pair / 3, x + 4 + pair % 3);
      }
    }
    double group = 0.02 * Math.pow(1 - Math.pow(0.98, 3), 2);
    assertExact(solve(builder.build(), 1), -Math.expm1(groups * Math.log1p(-group)));
  }

  @Test
  void millionsOfWeakDerivationsAddUp() {
    for (double p : new double[] {1e-30, 1e-7, 1e-5}) {
      AnyOf any = new AnyOf();
      for (int i = 0; i < 3_000_000; i++) {
        any.add(p);
      }
      double expected = -Math.expm1(3e6 * Math.log1p(-p));
      assertThat(any.value(), closeTo(expected, 1e-14 * expected));
    }
  }

  /**
   * Some two neighbours hold, in a chain of 2,000 events: 2^2000 worlds, but few distinct cases.
   */
  @Test
  void chainIsSolvedByRememberingCases() {
    double[] p = new double[2000];
    Arrays.fill(p, 0.02);
    Lineage.Builder builder = new Lineage.Builder(Formulas.unlimited());
    double lastHolds = 0.02;
    double lastFails = 0.98;
    for (int e = 1; e < p.length; e++) {
      Formulas.add(builder, p, e - 1, e);
      double either = lastHolds + lastFails;
      lastHolds = lastFails * 0.02;
      lastFails = either * 0.98;
    }
    assertExact(solve(builder.build(), 1_000_000), 1 - lastHolds - lastFails);
  }

  @Test
  void unknownEventsCountUnlessAbsorbed() {
    LineageBudget budget = Formulas.unlimited();
    Lineage known = Lineage.of(1, 0.3);
    Lineage both = Lineage.and(known, Lineage.of(2, Double.NaN), budget);
    assertThat(solve(both, 1), is(Probability.UNKNOWN));
    assertExact(solve(new Lineage.Builder(budget).or(both).or(known).build(), 1), 0.3);
    assertExact(solve(Lineage.TRUE, 0), 1);
    assertExact(solve(Lineage.FALSE, 0), 0);
  }

  @Test
  void boundsHoldUnderAnyCorrelation() {
    Random random = new Random(4);
    Solver solver = Formulas.solver(new Precision(0.01, 0.01, 1, false, 1000));
    for (int i = 0; i < 3000; i++) {
      // A joint distribution on a few worlds, which makes correlations extreme.
      double[] p = new double[2 + random.nextInt(7)];
      Formulas.Small formula = new Formulas.Small(p, Formulas.clauses(random, p.length));
      double truth = 0;
      for (int left = 64; left > 0; ) {
        int share = 1 + random.nextInt(left);
        int world = random.nextInt() | (i % 2 == 0 ? random.nextInt() : 0);
        left -= share;
        truth += formula.holds(world) ? share / 64.0 : 0;
        for (int e = 0; e < p.length; e++) {
          p[e] += (world >> e & 1) * share / 64.0;
        }
      }
      Probability bounds = solver.all(List.of(formula.lineage()))[0];
      assertThat(bounds.low(), lessThanOrEqualTo(truth));
      assertThat(bounds.high(), greaterThanOrEqualTo(truth));
      assertThat(bounds.value(), is(bounds.low()));
    }
  }

  @Test
  void anyCorrelationGivesFrechetBoundsAndRanksByTheLowerOne() {
    double[] p = {0.75, 0.5, 0.125};
    Lineage and = new Formulas.Small(p, new int[] {0b011}).lineage();
    Lineage or = new Formulas.Small(p, new int[] {0b010, 0b100}).lineage();
    Solver solver = Formulas.solver(new Precision(0.01, 0.01, 1, false, 1000));
    Probability ofOr = new Probability(0.5, 0.5, 0.625);
    List<Lineage> both = List.of(and, or);
    assertThat(solver.all(both), is(new Probability[] {new Probability(0.25, 0.25, 0.5), ofOr}));
    assertThat(solver.topK(both, 1), is(new Probability[] {null, ofOr}));
    assertThat(solver.threshold(both, 0.4), is(new Probability[] {null, ofOr}));
  }
}
