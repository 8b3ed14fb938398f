package dev.stairjoin.rules.naive;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.DateRangeRules;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Calcite's standard planning and code generation, for whatever is not a ranked join. */
public final class StockPlanner {
  private StockPlanner() {}

  /** Turns subqueries and correlations into joins, where there are any. */
  public static RelNode removeSubQueries(RelNode rel) {
    if (!hasSubQuery(rel)) {
      return rel;
    }
    RelNode joined = run(Programs.subQuery(DefaultRelMetadataProvider.INSTANCE), rel);
    return RelDecorrelator.decorrelateQuery(joined, builder(rel));
  }

  public static EnumerableRel optimize(RelNode logical, RelOptRule extraRule) {
    RelOptPlanner planner = logical.getCluster().getPlanner();
    planner.setExecutor(new RexExecutorImpl(DataContexts.EMPTY));
    RelOptUtil.registerDefaultRules(planner, false, false);
    planner.addRule(extraRule);
    // These take an aggregate without GROUP BY to have no row when its input has none.
    planner.removeRule(CoreRules.PROJECT_TO_SEMI_JOIN);
    planner.removeRule(CoreRules.JOIN_TO_SEMI_JOIN);
    // This needs a Calcite connection, and helps only stores that are partitioned by time.
    planner.removeRule(DateRangeRules.FILTER_INSTANCE);
    planner.addRule(EnumerableRules.ENUMERABLE_LIMIT_SORT_RULE);
    // These rely on the collation trait. Merge join also loses rows above an outer merge join.
    List.of(
            EnumerableRules.ENUMERABLE_MERGE_JOIN_RULE,
            EnumerableRules.ENUMERABLE_MERGE_UNION_RULE,
            CoreRules.SORT_REMOVE,
            CoreRules.SORT_PROJECT_TRANSPOSE,
            CoreRules.SORT_JOIN_TRANSPOSE,
            CoreRules.SORT_UNION_TRANSPOSE,
            CoreRules.SORT_REMOVE_CONSTANT_KEYS)
        .forEach(planner::removeRule);
    RelNode rel =
        new RelFieldTrimmer(null, builder(logical)).trim(logical).accept(new FloatSortKeys());
    planner.setRoot(RelOptRule.convert(rel, EnumerableConvention.INSTANCE));
    return (EnumerableRel)
        run(Programs.calc(DefaultRelMetadataProvider.INSTANCE), planner.findBestExp());
  }

  /** Returns the code of a plan, which is compiled when it is first run. */
  public static Function<DataContext, Enumerable<@Nullable Object[]>> compile(
      EnumerableRel physical, SqlConformance conformance) {
    Map<String, Object> stashed = new HashMap<>(Map.of("_conformance", conformance));
    Supplier<Bindable<?>> code =
        Suppliers.memoize(
            () ->
                EnumerableInterpretable.toBindable(
                    stashed, null, physical, EnumerableRel.Prefer.ARRAY));
    int width = physical.getRowType().getFieldCount();
    return context ->
        code.get().bind(new Variables(context, stashed)).select(row -> toArray(row, width));
  }

  private static @Nullable Object[] toArray(@Nullable Object row, int width) {
    if (width == 1) {
      return new Object[] {row};
    }
    return row instanceof List<?> list ? list.toArray() : (Object[]) requireNonNull(row);
  }

  private static RelNode run(Program program, RelNode rel) {
    return program.run(rel.getCluster().getPlanner(), rel, rel.getTraitSet(), List.of(), List.of());
  }

  private static RelBuilder builder(RelNode rel) {
    return RelFactories.LOGICAL_BUILDER.create(rel.getCluster(), null);
  }

  private static boolean hasSubQuery(RelNode rel) {
    boolean[] found = {rel instanceof Correlate};
    rel.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subQuery) {
            found[0] = true;
            return subQuery;
          }
        });
    return found[0] || rel.getInputs().stream().anyMatch(StockPlanner::hasSubQuery);
  }
}
