package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Merges the derivations of a row under DISTINCT, UNION or GROUP BY. The merged row exists if at
 * least one of them does. That is computed where each derivation is a single event; a derivation of
 * several needs a solver for general lineage, and is refused in {@link #independentEvents}.
 */
final class Merge {
  private Merge() {}

  static StairjoinException aboveOuterJoin() {
    return Refusal.of(
        "merging or aggregating above an outer join whose optional side is uncertain");
  }

  static RelNode distinct(RelNode rows) {
    return LogicalAggregate.create(
        rows, List.of(), ImmutableBitSet.range(rows.getRowType().getFieldCount()), null, List.of());
  }

  static Traced ofGroups(Aggregate groups) {
    if (!groups.getAggCallList().isEmpty()) {
      throw Refusal.of(
          "the result of an aggregate over an uncertain table",
          "Use CONF() inside the aggregate, as in SUM(CONF()), or filter its rows with WHERE CONF() >= t");
    }
    if (groups.getGroupType() != Aggregate.Group.SIMPLE
        || groups.getGroupSets().size() > 1
        || groups.getGroupSet().isEmpty()) {
      throw Refusal.of("ROLLUP, CUBE or GROUPING SETS over an uncertain table");
    }
    if (UncertainInputs.areOptional(groups)) {
      throw aboveOuterJoin();
    }
    return rows(
        Lowering.trace(groups.getInput()), groups.getGroupSet().asList(), "DISTINCT or GROUP BY");
  }

  /** Returns one row for each value of the keys, with the keys as its own columns. */
  static Traced rows(Traced derivations, List<Integer> keys, String construct) {
    RelNode events = independentEvents(derivations, keys, construct);
    RexBuilder rex = events.getCluster().getRexBuilder();
    int width = keys.size();
    List<AggregateCall> calls =
        List.of(
            call(AtLeastOne.FUNCTION, events, List.of(width)),
            call(SqlStdOperatorTable.COUNT, events, List.of(width)),
            call(SqlStdOperatorTable.COUNT, events, List.of()));
    Projection output =
        Projection.ofFirst(
            LogicalAggregate.create(events, List.of(), ImmutableBitSet.range(width), null, calls),
            width);
    // Aggregates skip nulls, but one unknown derivation makes the merged row unknown.
    RexNode allKnown =
        rex.makeCall(
            SqlStdOperatorTable.EQUALS, output.column(width + 1), output.column(width + 2));
    RelDataType type = ConfCalls.type(rex);
    int probability =
        output.append(
            rex.makeCall(
                type,
                SqlStdOperatorTable.CASE,
                List.of(allKnown, output.column(width), rex.makeNullLiteral(type))),
            "$conf");
    Set<Object> roots =
        derivations.events().stream()
            .flatMap(event -> event.source().roots().stream())
            .collect(Collectors.toSet());
    Event merged =
        new Event(
            new Event.Source("the result of " + construct, roots, roots), probability, List.of());
    return new Traced(output.build(), List.of(merged), derivations.sharing());
  }

  /** Returns the keys and a probability, once for each distinct event behind a merged row. */
  private static RelNode independentEvents(
      Traced derivations, List<Integer> keys, String construct) {
    if (derivations.sharing() == Traced.Sharing.MANY_EVENTS) {
      throw Refusal.of(
          construct + " over a join of uncertain tables",
          "The derivations of one row may depend on each other");
    }
    Projection rows = new Projection(derivations.rel());
    keys.forEach(rows::append);
    rows.append(derivations.confidence(), "$conf");
    if (derivations.sharing() == Traced.Sharing.OWN_EVENT) {
      return rows.build();
    }
    List<Event> seen = new ArrayList<>();
    for (Event event : derivations.events()) {
      if (event.identity().isEmpty()
          || seen.stream().anyMatch(other -> other.source().overlaps(event.source()))) {
        throw Refusal.of(
            construct
                + " over rows that may repeat: "
                + event.source().label()
                + " has no row identity");
      }
      seen.add(event);
      event.identity().forEach(rows::append);
    }
    return distinct(rows.build());
  }

  private static AggregateCall call(
      SqlAggFunction function, RelNode input, List<Integer> arguments) {
    return AggregateCall.create(
        SqlParserPos.ZERO,
        function,
        false,
        false,
        false,
        List.of(),
        arguments,
        -1,
        null,
        RelCollations.EMPTY,
        false,
        input,
        null,
        null);
  }
}
