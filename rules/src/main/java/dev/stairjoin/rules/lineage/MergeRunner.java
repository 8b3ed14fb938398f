package dev.stairjoin.rules.lineage;

import com.google.common.base.Suppliers;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.lineage.Lineage;
import dev.stairjoin.core.lineage.LineageBudget;
import dev.stairjoin.core.lineage.Probability;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.physical.Analysis;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.rules.table.ColumnTable;
import dev.stairjoin.rules.table.TableRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.TransientTable;
import org.jspecify.annotations.Nullable;

/** The run-time side of a {@link ConfidenceMerge}. It may run many times at once. */
public final class MergeRunner {
  /** What {@link Groups} takes for each row. */
  private static final int GROUPING_BYTES = 32;

  private final Merging merging;
  private final boolean keepsLineage;
  private final long memoryLimit;
  private final Loader loader;
  private final Solving solving;
  private final String title;
  private final long rowBytes;
  private final boolean recursive;

  MergeRunner(ConfidenceMerge merge, Dialect dialect) {
    Settings settings = Settings.of(merge.getCluster());
    RelDataType input = merge.getInput().getRowType();
    this.merging = merge.merging;
    this.keepsLineage = merge.demand.lineage();
    this.memoryLimit = settings.memoryLimit();
    this.loader = new Loader(input);
    this.solving = new Solving(merge.demand, settings.precision(), dialect);
    this.title =
        "EnumerableConfidenceMerge of %s on %s"
            .formatted(
                merging.kind() == Merging.Kind.INDEPENDENT ? "independent rows" : "lineage",
                input.getFieldNames().subList(0, merging.keys()));
    // A growing column has up to half as much again to spare.
    this.rowBytes =
        GROUPING_BYTES
            + input.getFieldList().stream()
                .mapToLong(f -> ColumnTable.columnType(f.getType()) == ColumnType.INT ? 6 : 12)
                .sum();
    this.recursive =
        RelOptUtil.findAllTables(merge).stream()
            .anyMatch(table -> table.unwrap(TransientTable.class) != null);
  }

  /** Returns the answers. Generated code calls this. */
  public Enumerable<@Nullable Object[]> run(DataContext context, Enumerable<?> derivations) {
    Supplier<Table> answers = () -> merge(context, derivations);
    // A nested loop reads its input many times. Only under WITH RECURSIVE may that input change.
    return new TableRows(recursive ? answers : Suppliers.memoize(answers::get), context);
  }

  private Table merge(DataContext context, Enumerable<?> derivations) {
    Map<String, Long> counts = new LinkedHashMap<>();
    Table answers;
    if (merging.kind() == Merging.Kind.INDEPENDENT) {
      LineageBudget budget = Events.of(context, memoryLimit).budget;
      long[] charged = {0};
      Table rows = load(context, derivations, budget, charged);
      answers = IndependentMerge.of(rows);
      budget.release(charged[0]);
      counts.put("rows merged", (long) rows.size());
      counts.put("answers", (long) answers.size());
    } else {
      answers = solve(context, derivations, counts);
    }
    if (context.get(Analysis.VARIABLE) instanceof Analysis analysis) {
      analysis.count(this, title, counts);
    }
    return answers;
  }

  private Table solve(DataContext context, Enumerable<?> derivations, Map<String, Long> counts) {
    Events events = Events.of(context, memoryLimit);
    List<Column> keys = new ArrayList<>();
    List<Lineage> lineages = collect(context, derivations, events, keys, counts);
    @Nullable Probability[] solved = solving.solve(lineages, events.budget, context, counts);
    int[] kept = IntStream.range(0, solved.length).filter(i -> solved[i] != null).toArray();
    List<Probability> probabilities = Arrays.stream(solved).filter(p -> p != null).toList();
    List<Column> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(key.gather(kept, kept.length)));
    columns.add(Probabilities.column(kept.length, row -> probabilities.get(row).value()));
    columns.add(Probabilities.column(kept.length, row -> probabilities.get(row).low()));
    columns.add(Probabilities.column(kept.length, row -> probabilities.get(row).high()));
    List<@Nullable Derivations> passedOn = new ArrayList<>();
    for (int answer = 0; answer < solved.length; answer++) {
      if (solved[answer] != null) {
        passedOn.add(keepsLineage ? new Derivations(lineages.get(answer), events) : null);
      }
      if (solved[answer] == null || !keepsLineage) {
        events.budget.release(lineages.get(answer).bytes());
      }
    }
    columns.add(Column.of(ColumnType.OBJECT, passedOn));
    return new Table(columns, kept.length);
  }

  /** Reads the input within the budget, and adds up in {@code charged} what it took. */
  private Table load(
      DataContext context, Enumerable<?> derivations, LineageBudget budget, long[] charged) {
    AtomicBoolean canceled = ArrayRows.cancelFlag(context);
    return loader.load(
        derivations,
        more -> {
          Execution.poll(canceled);
          budget.charge(more * rowBytes);
          charged[0] += more * rowBytes;
        });
  }

  /** Returns the lineage of each answer, and adds the answers' keys to a list. */
  private List<Lineage> collect(
      DataContext context,
      Enumerable<?> derivations,
      Events events,
      List<Column> keys,
      Map<String, Long> counts) {
    AtomicBoolean canceled = ArrayRows.cancelFlag(context);
    long[] charged = {0};
    Table rows = load(context, derivations, events.budget, charged);
    List<Column> ownKeys = rows.columns().subList(0, merging.keys());
    List<Column> grouping =
        merging.kind() == Merging.Kind.ROWS ? List.of(Column.rowNumbers(rows.size())) : ownKeys;
    Groups groups = new Groups(new KeyCodes(grouping, rows.size()));
    ownKeys.forEach(key -> keys.add(groups.valuesOf(key)));
    Collector collector = new Collector(rows, merging.factors(), events);
    Lineage[] lineages = new Lineage[groups.count()];
    int parts = Parallel.parts(rows.size());
    Parallel.each(
        parts,
        part -> {
          Collector.Answer answer = collector.new Answer();
          for (int group = part; group < lineages.length; group += parts) {
            for (int place = groups.start(group); place < groups.end(group); place++) {
              Execution.poll(canceled);
              answer.add(groups.row(place));
            }
            lineages[group] = answer.finish();
          }
        });
    events.budget.release(charged[0]);
    counts.put("derivations", (long) rows.size());
    counts.put("answers", (long) lineages.length);
    return Arrays.asList(lineages);
  }
}
