package dev.stairjoin.spark.floor;

import dev.stairjoin.spark.floor.Footers.Group;
import dev.stairjoin.spark.interop.Catalyst;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The values between two edges, which a survey need not read if a table is clustered by its term.
 * Rows found beyond both edges hold the true extremes, and the footers sketch what lies between.
 */
record Middle(double low, double high, Footers footers) implements Shortcut {
  /** Each end has at least one row in so many, which is more than a first round takes. */
  private static final int END_SHARE = 64;

  /** Returns null unless skipping a middle would save reading half of the rows. */
  static @Nullable Middle of(Footers footers) {
    if (!footers.areKnown()) {
      return null;
    }
    List<Group> groups = footers.groups();
    Middle middle = new Middle(-edge(groups, g -> -g.max()), edge(groups, Group::min), footers);
    List<Group> skipped =
        groups.stream().filter(g -> g.min() > middle.low && g.max() < middle.high).toList();
    return 2 * count(skipped) >= count(groups) ? middle : null;
  }

  /** The greatest value such that the groups that lie wholly above it are enough for an end. */
  private static double edge(List<Group> groups, ToDoubleFunction<Group> least) {
    return byDepth(groups, least).floorEntry(count(groups) / END_SHARE).getValue();
  }

  /** A bound of each group, greatest first, under the number of values in the groups before it. */
  private static NavigableMap<Long, Double> byDepth(
      List<Group> groups, ToDoubleFunction<Group> bound) {
    NavigableMap<Long, Double> bounds = new TreeMap<>();
    long depth = 0;
    for (Group group :
        groups.stream().sorted(Comparator.comparingDouble(bound).reversed()).toList()) {
      bounds.put(depth, bound.applyAsDouble(group));
      depth += group.values();
    }
    return bounds;
  }

  private static long count(List<Group> groups) {
    return groups.stream().mapToLong(Group::values).sum();
  }

  @Override
  public LogicalPlan narrow(LogicalPlan rows, Expression term) {
    Expression ends =
        new Or(
            new GreaterThanOrEqual(term, literal(high, term)),
            new LessThanOrEqual(term, literal(low, term)));
    return new Filter(new Or(new IsNull(term), ends), rows);
  }

  /** Rows must be found on both sides, for a filter may have left the extremes in between. */
  @Override
  public boolean complete(Summary summary) {
    if (summary.end(true).reach() < high || -summary.end(false).reach() > low) {
      return false;
    }
    summary.standFor(footers.values(), summary.nulls(), this);
    return true;
  }

  private static Expression literal(double value, Expression like) {
    return Catalyst.cast(new Literal(value, DataTypes.DoubleType), like.dataType());
  }

  /** Past the edge, the rungs are the footers'. */
  @Override
  public NavigableMap<Long, Double> extend(NavigableMap<Long, Double> rungs, int sign) {
    double edge = sign > 0 ? high : -low;
    rungs.values().removeIf(value -> value < edge);
    long last = rungs.isEmpty() ? 0 : rungs.lastKey();
    byDepth(footers.groups(), g -> sign > 0 ? g.max() : -g.min())
        .forEach(
            (depth, best) -> {
              if (depth > last && best < edge) {
                rungs.put(depth, best);
              }
            });
    return rungs;
  }
}
