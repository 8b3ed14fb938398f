package dev.stairjoin.bench.text;

import dev.stairjoin.bench.text.Trials.Outcome;
import dev.stairjoin.text.optimizer.Strategy;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Prints a row for each task, and checks it against the optimizer's goals. */
final class Scorecard {
  private static final double[] TARGETS = {0.3, 0.5, 0.8};
  private static final int LAST = TARGETS.length - 1;
  private static final double TOLERANCE = 0.05;

  private final PrintWriter out;
  private final List<String> misses = new ArrayList<>();

  /** Runs and those that reached their target: on development tasks, then on held-out ones. */
  private final int[] runs = new int[2];

  private final int[] reached = new int[2];

  Scorecard(PrintWriter out) {
    this.out = out;
    out.println(
        "| Task | Tuples | Useful | Extractor | Runs on target | True recall | Estimated | Cost"
            + " | Hindsight | Calls at 0.8 | Saving |");
    out.println("|---|--:|--:|---|---|---|---|---|---|--:|--:|");
  }

  /** The saving is only judged for a rare task, and the cost only if the extractor is in view. */
  void add(Task task, Replay extractor, Trials trials, boolean rare) {
    String label = task.name() + (extractor.hidden() ? ", hidden" : "");
    List<List<Outcome>> outcomes = Arrays.stream(TARGETS).mapToObj(trials::adaptive).toList();
    double[] onTarget = new double[TARGETS.length];
    double[] recalls = new double[TARGETS.length];
    double[] estimates = new double[TARGETS.length];
    double[] costs = new double[TARGETS.length];
    for (int each = 0; each < TARGETS.length; each++) {
      for (Outcome outcome : outcomes.get(each)) {
        onTarget[each] += outcome.recall() >= TARGETS[each] - TOLERANCE ? 1 : 0;
        recalls[each] += outcome.recall() / Trials.SEEDS;
        estimates[each] += outcome.report().estimatedRecall() / Trials.SEEDS;
        costs[each] += trials.cost(outcome.report().work()) / Trials.SEEDS;
      }
      runs[task.heldOut() ? 1 : 0] += Trials.SEEDS;
      reached[task.heldOut() ? 1 : 0] += (int) onTarget[each];
      expect(
          onTarget[each] >= 0.7 * Trials.SEEDS,
          "%s: under 7 runs in 10 reach %s",
          label,
          TARGETS[each]);
    }
    double calls = medianCalls(outcomes.get(LAST));
    double scanCalls = trials.scanCalls(TARGETS[LAST]);
    int goal = extractor.hidden() ? 10 : 25;
    expect(!rare || scanCalls / calls >= goal, "%s: saves less than %sx", label, goal);
    out.println(
        new StringJoiner(" | ", "| ", " |")
            .add(task.name() + (task.heldOut() ? "*" : ""))
            .add(format("%,d", extractor.tuples()))
            .add(format("%.1f%%", 100 * extractor.usefulShare()))
            .add(extractor.hidden() ? "hidden" : extractor.name())
            .add(each("%.0f", onTarget))
            .add(each("%.2f", recalls))
            .add(each("%.2f", estimates))
            .add(each("%.0f", costs))
            .add(extractor.hidden() ? "" : each("%.0f", hindsight(label, trials, costs)))
            .add(format("%,.0f", calls))
            .add(format("%.1fx", scanCalls / calls)));
    out.flush();
  }

  /** Prints the totals and the goals missed, and returns the exit status. */
  int finish() {
    out.println(
        format(
            "%nOn target: %s of %s runs on development tasks, and %s of %s on held-out ones (*).",
            reached[0], runs[0], reached[1], runs[1]));
    int all = IntStream.of(runs).sum();
    expect(IntStream.of(reached).sum() >= 0.9 * all, "under 90%% of %s runs are on target", all);
    misses.forEach(miss -> out.println("MISSED " + miss));
    out.flush();
    return misses.isEmpty() ? 0 : 1;
  }

  private double[] hindsight(String label, Trials trials, double[] costs) {
    double[] best = new double[TARGETS.length];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    for (Strategy strategy : Strategy.values()) {
      // Cutting a strategy off can only flatter it.
      double[] fixed = trials.hindsight(strategy, TARGETS, 1.5 * costs[LAST]);
      Arrays.setAll(best, each -> Math.min(best[each], fixed[each]));
    }
    for (int each = 0; each < TARGETS.length; each++) {
      expect(
          costs[each] <= 1.5 * best[each] + 100,
          "%s: costs over 1.5x hindsight + 100 at %s",
          label,
          TARGETS[each]);
    }
    return best;
  }

  private static double medianCalls(List<Outcome> outcomes) {
    long[] calls =
        outcomes.stream().mapToLong(each -> each.report().work().processed()).sorted().toArray();
    return (calls[(calls.length - 1) / 2] + calls[calls.length / 2]) / 2.0;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void expect(boolean met, String miss, Object... values) {
    if (!met) {
      misses.add(format(miss, values));
    }
  }

  private static String each(String format, double[] values) {
    return String.join(
        " / ", Arrays.stream(values).mapToObj(value -> format(format, value)).toList());
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
