package dev.stairjoin.spark.run;

import dev.stairjoin.spark.query.RankedQuery;
import dev.stairjoin.spark.query.Refusal;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces a ranked join by a {@link RankedJoinNode}. The limit, offset and sort stay above it, so
 * Spark still orders the few rows that it returns.
 *
 * <pre>
 * LocalLimit k               LocalLimit k
 *   Project*                   Project*
 *     Sort score       to        Sort score
 *       joins                      RankedJoinNode
 *
 * Join ON score &ge; t    to    RankedJoinNode
 * </pre>
 */
public final class RewriteRankedJoins extends Rule<LogicalPlan> {
  private static final Logger LOG = LoggerFactory.getLogger(RewriteRankedJoins.class);

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    boolean applies =
        !Jobs.isPlanning() && !plan.isStreaming() && plan.exists(Join.class::isInstance);
    return applies && Settings.isEnabled(conf()) ? rewrite(plan) : plan;
  }

  private LogicalPlan rewrite(LogicalPlan plan) {
    if (plan instanceof LocalLimit limit
        && limit.limitExpr() instanceof Literal literal
        && literal.value() instanceof Integer count
        && count > 0) {
      return limit.mapChildren(child -> rewriteUnderLimit(child, count));
    }
    LogicalPlan ranked = plan instanceof Join join ? node(() -> RankedQuery.threshold(join)) : null;
    return ranked != null ? ranked : plan.mapChildren(this::rewrite);
  }

  private LogicalPlan rewriteUnderLimit(LogicalPlan plan, int limit) {
    if (plan instanceof Project) {
      return plan.mapChildren(child -> rewriteUnderLimit(child, limit));
    }
    LogicalPlan ranked =
        plan instanceof Sort sort && sort.global() ? node(() -> topK(sort, limit)) : null;
    return ranked != null ? plan.mapChildren(child -> ranked) : rewrite(plan);
  }

  private @Nullable RankedQuery topK(Sort sort, int limit) {
    RankedQuery query = RankedQuery.topK(sort, limit);
    Refusal.unless(
        query == null || limit <= Settings.of(conf()).maxLimit(),
        "the limit is above spark.stairjoin.maxLimit");
    return query;
  }

  private @Nullable LogicalPlan node(Supplier<@Nullable RankedQuery> recognizer) {
    try {
      RankedQuery query = recognizer.get();
      return query == null
          ? null
          : new RankedJoinNode(query.join().root().output(), query, Settings.of(conf()));
    } catch (Refusal refusal) {
      LOG.info("Stairjoin leaves a join alone: {}", refusal.reason());
      return null;
    }
  }
}
