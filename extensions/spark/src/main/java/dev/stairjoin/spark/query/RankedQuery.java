package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;

import com.google.common.collect.Lists;
import dev.stairjoin.spark.interop.Catalyst;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.jspecify.annotations.Nullable;

/**
 * A join of which only the best results are wanted: the first few, or those that pass a threshold.
 *
 * @param shapes the ways to read the score, in the order in which to try them
 * @param order over the join's output, the score first. It is empty if there is no limit.
 * @param limit how many results are wanted, those that OFFSET skips included
 * @param threshold what one of the join's conditions demands of the score
 * @param alternative the same join, seen through another of its thresholds
 */
public record RankedQuery(
    JoinTree join,
    List<ScoreShape> shapes,
    List<SortOrder> order,
    int limit,
    @Nullable Threshold threshold,
    @Nullable RankedQuery alternative) {

  /** Returns the first rows of a sort as a ranked query, null if no join is sorted, or refuses. */
  public static @Nullable RankedQuery topK(Sort sort, int limit) {
    if (!JoinTree.isJoin(sort.child())) {
      return null;
    }
    List<SortOrder> order = list(sort.order());
    order.forEach(Repeatability::check);
    JoinTree join = new JoinTree(sort.child());
    Expression score = join.expand(order.get(0).child());
    Threshold threshold =
        thresholds(join.conditions())
            .filter(t -> t.score().semanticEquals(score))
            .filter(t -> t.descending() == isDescending(order.get(0)))
            .findFirst()
            .orElse(null);
    return new RankedQuery(join, ScoreShape.of(score, join), order, limit, threshold, null);
  }

  /** Returns a join as a ranked query, null if its condition has no threshold, or refuses. */
  public static @Nullable RankedQuery threshold(Join root) {
    List<Expression> own =
        root.condition().isEmpty() ? List.of() : Catalyst.conjuncts(root.condition().get());
    if (!JoinTree.isJoin(root) || thresholds(own).findAny().isEmpty()) {
      return null;
    }
    JoinTree join = new JoinTree(root);
    Refusal last = new Refusal("no threshold is on a score of two inputs or more");
    RankedQuery query = null;
    for (Threshold threshold : Lists.reverse(thresholds(own).toList())) {
      try {
        Expression score = join.expand(threshold.score());
        if (Integer.bitCount(join.inputsOf(score)) > 1) {
          List<ScoreShape> shapes = ScoreShape.of(score, join);
          query = new RankedQuery(join, shapes, List.of(), Integer.MAX_VALUE, threshold, query);
        }
      } catch (Refusal refusal) {
        last = refusal;
      }
    }
    if (query == null) {
      throw last;
    }
    return query;
  }

  private static Stream<Threshold> thresholds(List<Expression> conditions) {
    return conditions.stream().map(Threshold::of).filter(Objects::nonNull);
  }

  public static boolean isDescending(SortOrder key) {
    return key.direction() instanceof Descending$;
  }

  public static boolean hasNullsFirst(SortOrder key) {
    return key.nullOrdering() instanceof NullsFirst$;
  }

  public boolean isTopK() {
    return !order.isEmpty();
  }

  /** Whether greater scores are better. */
  public boolean descending() {
    return threshold != null ? threshold.descending() : isDescending(order.get(0));
  }

  /** Whether NULL is the best score. It fails any threshold. */
  public boolean nullsFirst() {
    return threshold == null && hasNullsFirst(order.get(0));
  }

  /** What {@code explain} shows. */
  @Override
  public String toString() {
    String floors =
        shapes.get(0).terms().values().stream()
            .map(term -> ScoreShape.valueOf(term).toString())
            .collect(Collectors.joining(", ", "floors on [", "]"));
    if (!isTopK()) {
      String own = Objects.requireNonNull(threshold).score() + " " + threshold + ", " + floors;
      return alternative == null ? own : own + ", or " + alternative;
    }
    return "limit=%s, orderBy=%s%s, %s"
        .formatted(limit, order, threshold == null ? "" : ", score " + threshold, floors);
  }
}
