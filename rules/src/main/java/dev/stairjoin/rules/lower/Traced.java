package dev.stairjoin.rules.lower;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * A lowered relation with its lineage: each row exists if all its events happen. The columns that
 * the events need follow the relation's own. An event that repeats an earlier one in the same row
 * has had its probability replaced by 1.
 *
 * @param events in FROM order; empty if the rows are certain
 */
record Traced(RelNode rel, List<Event> events, Sharing sharing) {
  /** How rows relate to events, which decides whether they can be merged. */
  enum Sharing {
    /** Each row has at most one event, and no other row has it. */
    OWN_EVENT,
    /** Each row has at most one event. */
    ONE_EVENT,
    /** A row may have several events. */
    MANY_EVENTS
  }

  static Traced certain(RelNode rel) {
    return new Traced(rel, List.of(), Sharing.OWN_EVENT);
  }

  boolean isCertain() {
    return events.isEmpty();
  }

  /** Returns the lineage on a relation with the same columns and some of the same rows. */
  Traced on(RelNode subset) {
    return new Traced(subset, events, sharing);
  }

  /** Adds the columns of the lineage to a projection of this relation, and builds it. */
  Traced through(Projection projection) {
    List<Event> moved = events.stream().map(event -> event.moved(projection::keep)).toList();
    return new Traced(projection.build(), moved, sharing);
  }

  /** Returns CONF(): the product of the probabilities, from left to right. */
  RexNode confidence() {
    RexBuilder rex = rel.getCluster().getRexBuilder();
    return events.stream()
        .map(this::probability)
        .reduce((product, factor) -> rex.makeCall(SqlStdOperatorTable.MULTIPLY, product, factor))
        .orElseThrow(Refusal::noUncertainTable);
  }

  /** Returns one event's probability, in the type of CONF(). */
  RexNode probability(Event event) {
    RexBuilder rex = rel.getCluster().getRexBuilder();
    return Projection.cast(rex, ConfCalls.type(rex), rex.makeInputRef(rel, event.probability()));
  }
}
