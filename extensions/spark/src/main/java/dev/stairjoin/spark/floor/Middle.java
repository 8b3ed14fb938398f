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
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The values between two edges, which a survey need not read if a table is clustered by its term.
 * Rows found beyond both edges hold the true extremes, and the footers sketch what lies between.
 */
record Middle(double low, double high, List<Group> groups) {
  /** Each end has at least one row in so many, which is more than a first round takes. */
  private static final int END_SHARE = 64;

  /** Returns null unless skipping a middle would save reading half of the rows. */
  static @Nullable Middle of(List<Group> groups) {
    if (groups.isEmpty() || !groups.stream().allMatch(Group::isKnown)) {
      return null;
    }
    Middle middle = new Middle(-edge(groups, g -> -g.max()), edge(groups, Group::min), groups);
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

  /** How many values the table has, before any filter of the query. */
  long values() {
    return count(groups);
  }

  /** Selects the rows that the survey reads. */
  Expression outside(Expression term) {
    Expression ends =
        new Or(
            new GreaterThanOrEqual(term, literal(high, term)),
            new LessThanOrEqual(term, literal(low, term)));
    return new Or(new IsNull(term), ends);
  }

  private static Expression literal(double value, Expression like) {
    return Catalyst.cast(new Literal(value, DataTypes.DoubleType), like.dataType());
  }

  /** Replaces the rungs past one end, whose values are multiplied by a sign, by the footers'. */
  void complete(NavigableMap<Long, Double> rungs, int sign) {
    double edge = sign > 0 ? high : -low;
    rungs.values().removeIf(value -> value < edge);
    long last = rungs.isEmpty() ? 0 : rungs.lastKey();
    byDepth(groups, g -> sign > 0 ? g.max() : -g.min())
        .forEach(
            (depth, best) -> {
              if (depth > last && best < edge) {
                rungs.put(depth, best);
              }
            });
  }
}
