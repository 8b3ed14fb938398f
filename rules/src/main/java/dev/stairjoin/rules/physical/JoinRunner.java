package dev.stairjoin.rules.physical;

import dev.stairjoin.core.RankedJoin;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.disk.Scratches;
import dev.stairjoin.core.input.RankedTable;
import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Rows;
import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.logical.Goal;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.rules.table.ColumnTable;
import dev.stairjoin.rules.table.SourceScan;
import dev.stairjoin.rules.table.TableRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The run-time side of an {@link EnumerableConfidenceJoin}. It may run many times at once. */
public final class JoinRunner {
  /** Beyond any real count, and safe to add to another. */
  private static final long MOST_ROWS = Long.MAX_VALUE / 4;

  private final String name;
  private final List<String> inputNames;
  private final Goal goal;
  private final Method method;
  private final List<SortKey> sortKeys = new ArrayList<>();
  private final List<BranchPlan> branches;

  /** Each opens one input. Those that are not tables take the next of the enumerables given. */
  private final List<Opener> openers = new ArrayList<>();

  private interface Opener {
    Source open(DataContext context, Iterator<Enumerable<?>> inputs, RowSpace space);
  }

  JoinRunner(EnumerableConfidenceJoin join, Method method, Dialect dialect) {
    this.name = join.getRelTypeName();
    this.inputNames = join.fields().inputNames();
    this.goal = join.goal();
    this.method = method;
    branches = join.branches().stream().map(b -> new BranchPlan(join, b, dialect)).toList();
    for (RelFieldCollation order : goal.order()) {
      RelDataType type = join.branches().get(0).sortKeys().get(sortKeys.size()).getType();
      RelFieldCollation.NullDirection nulls =
          order.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
              ? order.direction.defaultNullDirection()
              : order.nullDirection;
      sortKeys.add(
          new SortKey(
              order.direction.isDescending(),
              nulls == RelFieldCollation.NullDirection.FIRST,
              SqlTypeUtil.isApproximateNumeric(type)
                  || ColumnTable.columnType(type) == ColumnType.INT));
    }
    for (RelNode input : join.getInputs()) {
      if (input instanceof SourceScan scan) {
        BiFunction<DataContext, RowSpace, Source> opener = scan.opener();
        openers.add((context, inputs, space) -> opener.apply(context, space));
      } else {
        RelDataType rowType = input.getRowType();
        openers.add((context, inputs, space) -> load(inputs.next(), rowType, space));
      }
    }
  }

  /** Runs the join, given the rows of each input that is not a {@link SourceScan}. */
  public Enumerable<@Nullable Object[]> run(DataContext context, Enumerable<?>[] inputs) {
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new JoinEnumerator(
            (sources, files) -> {
              Iterator<Enumerable<?>> loaded = List.of(inputs).iterator();
              // The inputs share a quarter of the memory limit.
              RowSpace space = new RowSpace(method.memoryLimit() / 4 / openers.size(), files);
              openers.forEach(opener -> sources.add(opener.open(context, loaded, space)));
              return start(context, sources, files);
            });
      }
    };
  }

  private Rows start(DataContext context, List<Source> sources, Scratches files) {
    long offset = count(goal.offset(), 0, context);
    long limit = count(goal.fetch(), RankedJoin.ALL, context);
    BranchPlan.Run run = new BranchPlan.Run(context, sources);
    Profile profile =
        context.get(Analysis.VARIABLE) instanceof Analysis analysis
            ? analysis.profile(this, name + " by " + method.algorithm(), inputNames)
            : new Profile(inputNames.size());
    Execution execution =
        new Execution(
            method.memoryLimit(),
            method.blockRows(),
            method.scanRows(),
            method.strategy(),
            ArrayRows.cancelFlag(context),
            profile,
            files);
    RankedJoin join =
        new RankedJoin(
            branches.stream().map(branch -> branch.bind(run)).toList(),
            sortKeys,
            method.algorithm(),
            execution);
    return goal.kind() == Goal.Kind.THRESHOLD ? join.unordered() : join.ordered(offset, limit);
  }

  private static long count(@Nullable RexNode count, long otherwise, DataContext context) {
    if (count == null) {
      return otherwise;
    }
    Object value =
        count instanceof RexDynamicParam parameter
            ? context.get("?" + parameter.getIndex())
            : ((RexLiteral) count).getValueAs(BigDecimal.class);
    if (!(value instanceof Number number) || !(number.doubleValue() >= 0)) {
      throw new StairjoinException("LIMIT and OFFSET need a number of rows, not " + value);
    }
    return (long) Math.min(number.doubleValue(), (double) MOST_ROWS);
  }

  private static RankedTable load(Enumerable<?> rows, RelDataType rowType, RowSpace space) {
    if (rows instanceof TableRows held) {
      return new RankedTable(held.table());
    }
    List<SpillingBuilder> columns =
        space.columns(
            rowType.getFieldList().stream().map(f -> ColumnTable.columnType(f.getType())).toList());
    try (Enumerator<?> enumerator = rows.enumerator()) {
      while (enumerator.moveNext()) {
        Object row = enumerator.current();
        for (int i = 0; i < columns.size(); i++) {
          columns.get(i).add(columns.size() == 1 ? row : ((Object[]) row)[i]);
        }
      }
    }
    List<Column> built = columns.stream().map(SpillingBuilder::build).toList();
    return new RankedTable(new Table(built, built.get(0).size()));
  }
}
