package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.rules.lineage.ConfidenceMerge;
import dev.stairjoin.rules.lineage.Factor;
import dev.stairjoin.rules.lineage.Merging;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Merges the derivations of a row under DISTINCT, UNION, GROUP BY, IN or EXISTS. The merged row
 * exists if at least one of them does.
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
    for (Event event : derivations.events()) {
      for (Event.Source source : event.sources()) {
        if (!derivations.disjoint() && !source.origin().hasIdentity()) {
          throw noIdentity(construct, source);
        }
      }
    }
    return merge(derivations, keys, Merging.Kind.GROUPS, construct);
  }

  /** Returns the same rows, each with a single event that stands for all that it had. */
  static Traced eachRow(Traced rows, int width) {
    return merge(rows, Util.range(width), Merging.Kind.ROWS, "a join of merged rows");
  }

  private static Traced merge(
      Traced derivations, List<Integer> keys, Merging.Kind kind, String construct) {
    List<Event.Source> sources = new ArrayList<>();
    for (Event event : derivations.events()) {
      for (Event.Source source : event.sources()) {
        if (sources.stream()
            .anyMatch(other -> other.overlaps(source) && !other.isComparableTo(source))) {
          throw noIdentity(construct, source);
        }
      }
      sources.addAll(event.sources());
    }
    Projection input = new Projection(derivations.rel());
    keys.forEach(input::append);
    List<Factor> factors =
        derivations.events().stream().map(event -> event.toFactor(input::append)).toList();
    Merging merging = new Merging(kind, keys.size(), factors, derivations.disjoint());
    Event merged =
        new Event(
            sources.stream().distinct().toList(),
            Util.range(merging.confidenceColumn(), merging.lineageColumn()),
            List.of(merging.lineageColumn()));
    return new Traced(
        ConfidenceMerge.create(input.build(), merging), List.of(merged), derivations.disjoint());
  }

  private static StairjoinException noIdentity(String construct, Event.Source source) {
    return Refusal.of(
        construct + " over rows that may repeat: " + source.label() + " has no row identity",
        "Store it with CREATE TABLE AS");
  }
}
