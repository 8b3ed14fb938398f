package dev.stairjoin.core.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineageTest {
  private static final double[] P = {0.5, 0.6, 0.7, 0.8, 0.9};

  private static Lineage of(int[]... clauses) {
    Lineage.Builder builder = new Lineage.Builder(Formulas.unlimited());
    for (int[] clause : clauses) {
      Formulas.add(builder, P, clause);
    }
    return builder.build();
  }

  private static Lineage anyOf(int from, int count, LineageBudget budget) {
    Lineage.Builder builder = new Lineage.Builder(budget);
    IntStream.range(from, from + count).forEach(e -> builder.or(Lineage.of(e, 0.5)));
    return builder.build();
  }

  @Test
  void dropsRepeatedEventsAndNeedlessClauses() {
    Lineage lineage =
        of(new int[] {1, 0, 1}, new int[] {0, 1}, new int[] {0, 4, 1}, new int[] {2, 2});
    assertThat(lineage.toString(), is("#2 OR (#0 AND #1)"));
  }

  @Test
  void describesTheLikeliestDerivationsFirst() {
    Lineage lineage = of(new int[] {0, 1}, new int[] {3, 4}, new int[] {1, 2});
    assertThat(
        lineage.describe(id -> "t#" + id, 2), is("(t#3 AND t#4) OR (t#1 AND t#2) OR ... (1 more)"));
    assertThat(of(new int[] {0, 1}).toString(), is("#0 AND #1"));
    assertThat(anyOf(-1, 3, Formulas.unlimited()).toString(), is("#-1 OR #0 OR #1"));
  }

  @Test
  void constantsFollowTheLawsOfLogic() {
    LineageBudget budget = Formulas.unlimited();
    Lineage a = Lineage.of(7, 0.5);
    assertThat(of(), is(Lineage.FALSE));
    assertThat(of(new int[] {1}, new int[0]), is(Lineage.TRUE));
    assertThat(Lineage.and(a, Lineage.TRUE, budget), is(a));
    assertThat(Lineage.and(a, Lineage.FALSE, budget), is(Lineage.FALSE));
    assertThat(new Lineage.Builder(budget).or(Lineage.FALSE).or(a).build(), is(a));
    assertThat(new Lineage.Builder(budget).or(a).or(Lineage.TRUE).build(), is(Lineage.TRUE));
  }

  @Test
  void equivalentLineagesAreEqual() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      Formulas.Small a = Formulas.small(random);
      Formulas.Small b = new Formulas.Small(a.p(), Formulas.clauses(random, a.p().length));
      int[] both =
          Arrays.stream(b.clauses())
              .flatMap(c -> Arrays.stream(a.clauses()).map(d -> c | d))
              .toArray();
      Lineage product = Lineage.and(a.lineage(), b.lineage(), Formulas.unlimited());
      assertThat(product, is(new Formulas.Small(a.p(), both).lineage()));
      Lineage.Builder builder = new Lineage.Builder(Formulas.unlimited());
      assertThat(builder.or(product).or(a.lineage()).build(), is(a.lineage()));
    }
  }

  @Test
  void onlyTheLineageStaysCharged() {
    LineageBudget budget = Formulas.unlimited();
    Lineage a = anyOf(0, 30, budget);
    Lineage b = anyOf(30, 30, budget);
    Lineage both = Lineage.and(a, b, budget);
    assertThat(budget.used(), is(a.bytes() + b.bytes() + both.bytes()));
  }

  @Test
  void repeatedDerivationsDoNotFillTheBudget() {
    Lineage.Builder builder = new Lineage.Builder(new LineageBudget(8 << 20));
    for (int i = 0; i < 1_000_000; i++) {
      Formulas.add(builder, P, i % 5);
    }
    assertThat(builder.build().clauses(), is(5));
  }

  @Test
  void refusesWhatOutgrowsTheBudget() {
    LineageBudget budget = new LineageBudget(8 << 20);
    Lineage a = anyOf(0, 10_000, budget);
    Lineage b = anyOf(10_000, 10_000, budget);
    Exception product = assertThrows(StairjoinException.class, () -> Lineage.and(a, b, budget));
    assertThat(product.getMessage(), containsString("memory_limit"));
    Exception sum = assertThrows(StairjoinException.class, () -> anyOf(0, 1 << 30, budget));
    assertThat(sum.getMessage(), containsString("memory_limit"));
  }
}
