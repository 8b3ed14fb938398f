package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.lineage.Lineage;
import dev.stairjoin.core.lineage.LineageBudget;
import dev.stairjoin.core.lineage.Precision;
import dev.stairjoin.core.lineage.Probability;
import dev.stairjoin.core.lineage.Solver;
import dev.stairjoin.rules.Warnings;
import dev.stairjoin.rules.code.Constant;
import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.table.ArrayRows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Solves a merge's lineages as far as its {@link Demand} goes, and warns of any estimate. */
final class Solving {
  private final Precision precision;
  private final boolean wanted;
  private final @Nullable Constant threshold;
  private final @Nullable Constant offset;
  private final @Nullable Constant fetch;

  Solving(Demand demand, Precision precision, Dialect dialect) {
    this.precision = precision;
    this.wanted = demand.confidence();
    this.threshold = constant(demand.threshold(), dialect);
    this.offset = constant(demand.offset(), dialect);
    this.fetch = constant(demand.fetch(), dialect);
  }

  /** Returns each answer's probability, or null if the answer is not wanted. Adds to the counts. */
  @Nullable Probability[] solve(
      List<Lineage> lineages, LineageBudget budget, DataContext context, Map<String, Long> counts) {
    if (!wanted) {
      Probability[] unsolved = new Probability[lineages.size()];
      Arrays.fill(unsolved, Probability.UNKNOWN);
      return unsolved;
    }
    AtomicBoolean canceled = ArrayRows.cancelFlag(context);
    Solver solver = new Solver(precision, budget, () -> Execution.poll(canceled));
    @Nullable Probability[] solved = run(solver, lineages, context);
    counts.put("solved exactly", solver.exact());
    counts.put("settled by bounds", solver.bounded());
    counts.put("sampled", solver.sampled());
    counts.put("samples", solver.samples());
    counts.put("answers kept", Arrays.stream(solved).filter(p -> p != null).count());
    // Under unknown dependence, a wide interval is the answer and no estimate.
    if (precision.independent() && Arrays.stream(solved).anyMatch(p -> p != null && !p.isExact())) {
      warn(
          context,
          "Some confidences are estimates: CONF_LOW() and CONF_HIGH() give their intervals");
    } else if (solver.sampled() > 0) {
      warn(context, "The confidences are exact, but other rows were ruled out by estimates");
    }
    return solved;
  }

  private @Nullable Probability[] run(Solver solver, List<Lineage> lineages, DataContext context) {
    if (fetch != null && fetch.value(context) instanceof Number count) {
      double skipped =
          offset != null && offset.value(context) instanceof Number rows ? rows.doubleValue() : 0;
      return solver.topK(lineages, (int) (count.doubleValue() + skipped));
    }
    return threshold != null && threshold.value(context) instanceof Number least
        ? solver.threshold(lineages, least.doubleValue())
        : solver.all(lineages);
  }

  private void warn(DataContext context, String message) {
    Warnings.raise(
        context,
        "%s (epsilon %s, delta %s)".formatted(message, precision.epsilon(), precision.delta()));
  }

  private static @Nullable Constant constant(@Nullable RexNode expression, Dialect dialect) {
    return expression == null ? null : new Constant(expression, dialect);
  }
}
