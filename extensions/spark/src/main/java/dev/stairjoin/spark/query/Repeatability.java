package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;

import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.interop.Scala;
import java.util.Set;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionWithRandomSeed;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import scala.collection.immutable.Map;

/**
 * Decides which inputs may be read more than once. Statistics from one scan justify the floors of
 * the next, so each scan must yield the same rows, and should be cheap.
 */
final class Repeatability {
  /** The operators of a cached plan that keep each row in its partition and place. */
  private static final Set<Class<?>> NARROW =
      Set.of(
          Project.class,
          Filter.class,
          Union.class,
          Generate.class,
          SubqueryAlias.class,
          View.class,
          ResolvedHint.class);

  /** Those whose rows do not depend on the order in which a shuffle delivers their input. */
  private static final Set<Class<?>> WIDE =
      Set.of(Join.class, Aggregate.class, Distinct.class, Sort.class, RepartitionOperation.class);

  private Repeatability() {}

  /** Refuses an expression that may differ between two evaluations, or that needs its own plan. */
  static void check(Expression expression) {
    Refusal.unless(expression.deterministic(), "an expression is not deterministic");
    Refusal.unless(
        !Catalyst.contains(expression, PlanExpression.class)
            && !Catalyst.contains(expression, OuterReference.class),
        "an expression has a subquery or an outer reference");
  }

  /** Refuses all but projections, filters and unions of columnar files and of rows in memory. */
  static void check(LogicalPlan input) {
    if (input instanceof InMemoryRelation cached) {
      Refusal.unless(
          isRebuiltAlike(cached.cacheBuilder().logicalPlan()),
          "a cached input may have other rows if a lost block is rebuilt");
    } else if (input instanceof Project || input instanceof Filter || input instanceof Union) {
      for (Expression expression : list(input.expressions())) {
        check(expression);
        Refusal.unless(
            !Catalyst.contains(expression, UserDefinedExpression.class), "an input calls a UDF");
      }
      list(input.children()).forEach(Repeatability::check);
    } else {
      Refusal.unless(
          isFixed(input) || isColumnar(input),
          "an input (%s) is not Parquet, ORC, cached or checkpointed".formatted(input.nodeName()));
    }
  }

  private static boolean isFixed(LogicalPlan leaf) {
    return leaf instanceof LocalRelation
        || leaf instanceof Range
        || (leaf instanceof LogicalRDD rows && rows.rdd().isCheckpointed());
  }

  /**
   * A text file costs as much to survey as to join. Which of its rows count as malformed depends on
   * the columns read, and so does the point at which a corrupt file is given up.
   */
  private static boolean isColumnar(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation files) {
      return (files.fileFormat() instanceof ParquetFileFormat
              || files.fileFormat() instanceof OrcFileFormat)
          && isReadWhole(files.options());
    }
    return leaf instanceof DataSourceV2Relation v2
        && v2.table() instanceof FileTable files
        && Set.of("Parquet", "ORC").contains(files.formatName())
        && isReadWhole(Scala.map(v2.options().asCaseSensitiveMap()));
  }

  private static boolean isReadWhole(Map<String, String> options) {
    FileSourceOptions read = new FileSourceOptions(options);
    Refusal.unless(
        !read.ignoreCorruptFiles() && !read.ignoreMissingFiles(),
        "an input ignores corrupt or missing files");
    return true;
  }

  /** A cache keeps its list of files, its partitions and its random seeds. */
  private static boolean isRebuiltAlike(LogicalPlan plan) {
    if (plan.children().isEmpty()) {
      return isFixed(plan)
          || (plan instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation)
          || (plan instanceof DataSourceV2Relation v2 && v2.table() instanceof FileTable);
    }
    boolean inPlace = !plan.exists(node -> isAny(WIDE, node));
    return (isAny(NARROW, plan) || isAny(WIDE, plan))
        && !plan.expressions().exists(e -> (Object) e.exists(part -> mayVary(part, inPlace)))
        && list(plan.children()).stream().allMatch(Repeatability::isRebuiltAlike);
  }

  private static boolean mayVary(Expression part, boolean inPlace) {
    if (part instanceof ExpressionWithRandomSeed || part instanceof MonotonicallyIncreasingID) {
      return !inPlace && !part.deterministic();
    }
    if (part instanceof AggregateFunction) {
      return !isOrderless(part);
    }
    return part instanceof Nondeterministic
        || part instanceof PlanExpression
        || (!part.deterministic()
            && (part instanceof UserDefinedExpression
                || Catalyst.children(part).stream().allMatch(Expression::deterministic)));
  }

  /** Floating-point sums depend on the order of their terms. */
  private static boolean isOrderless(Expression aggregate) {
    return aggregate instanceof Min
        || aggregate instanceof Max
        || aggregate instanceof Count
        || ((aggregate instanceof Sum || aggregate instanceof Average)
            && (aggregate.dataType() instanceof IntegralType
                || aggregate.dataType() instanceof DecimalType));
  }

  private static boolean isAny(Set<Class<?>> kinds, LogicalPlan node) {
    return kinds.stream().anyMatch(kind -> kind.isInstance(node));
  }
}
