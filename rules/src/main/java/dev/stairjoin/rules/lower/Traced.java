package dev.stairjoin.rules.lower;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/**
 * A lowered relation with its lineage: each row exists if all its events happen. The columns that
 * the events need follow the relation's own. A base row that repeats an earlier one in the same row
 * has had its probability replaced by 1.
 *
 * @param events in FROM order; empty if the rows are certain
 * @param disjoint whether each row has at most one event, which is independent of any other row's
 */
record Traced(RelNode rel, List<Event> events, boolean disjoint) {
  static Traced certain(RelNode rel) {
    return new Traced(rel, List.of(), true);
  }

  boolean isCertain() {
    return events.isEmpty();
  }

  /** Returns the lineage on a relation with the same columns and some of the same rows. */
  Traced on(RelNode subset) {
    return new Traced(subset, events, disjoint);
  }

  /** Adds the columns of the lineage to a projection of this relation, and builds it. */
  Traced through(Projection projection) {
    List<Event> moved = events.stream().map(event -> event.moved(projection::keep)).toList();
    return new Traced(projection.build(), moved, disjoint);
  }

  /**
   * Returns the same rows with events that share no base row, so that {@link Measures} can combine
   * them. {@code width} counts the relation's own columns.
   */
  Traced measurable(int width) {
    return isEntangled() ? Merge.eachRow(this, width) : this;
  }

  /** Returns whether a merged event may share base rows with another event of the same row. */
  boolean isEntangled() {
    return IntStream.range(0, events.size()).anyMatch(this::overlapsEarlier);
  }

  private boolean overlapsEarlier(int index) {
    Event event = events.get(index);
    return events.subList(0, index).stream()
        .anyMatch(other -> (event.isMerged() || other.isMerged()) && event.overlaps(other));
  }
}
