package dev.stairjoin.rules;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.stairjoin.rules.naive.Variables;
import dev.stairjoin.rules.physical.Analysis;
import dev.stairjoin.rules.table.ColumnScan;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A query that is ready to run, any number of times and from any thread. */
public final class Plan {
  private final RelNode physical;
  private final List<String> refusals;
  private final Function<DataContext, Enumerable<@Nullable Object[]>> code;

  Plan(
      RelNode physical,
      List<String> refusals,
      Function<DataContext, Enumerable<@Nullable Object[]>> code) {
    this.physical = physical;
    this.refusals = refusals;
    this.code = code;
  }

  /** Returns the rows, in Calcite's internal representation. */
  public Enumerable<@Nullable Object[]> run(DataContext context) {
    return code.apply(context);
  }

  /** Returns the scans of tables that are held in columns. */
  public List<ColumnScan> scans() {
    return Streams.stream(
            Traverser.<RelNode>forTree(RelNode::getInputs).depthFirstPreOrder(physical))
        .filter(ColumnScan.class::isInstance)
        .map(ColumnScan.class::cast)
        .toList();
  }

  public String explain() {
    return RelOptUtil.toString(physical);
  }

  /** Runs the query, discards its rows, and returns the plan with the work that was done. */
  public String analyze(DataContext context) {
    Analysis analysis = new Analysis();
    long start = System.nanoTime();
    long rows = run(new Variables(context, Map.of(Analysis.VARIABLE, analysis))).longCount();
    double millis = (System.nanoTime() - start) / 1e6;
    StringBuilder text = new StringBuilder(explain()).append('\n').append(analysis.report());
    refusals.forEach(reason -> text.append("Not rewritten: ").append(reason).append('\n'));
    return text + String.format(Locale.ROOT, "Rows returned: %d\nTime: %.3f ms\n", rows, millis);
  }
}
