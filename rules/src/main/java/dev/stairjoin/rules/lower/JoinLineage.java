package dev.stairjoin.rules.lower;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** A joined row needs the events of both its sides, each distinct event once. */
final class JoinLineage {
  private final RexBuilder rex;
  private final RelNode joined;
  private final Projection output;

  private JoinLineage(WidenedJoin join) {
    this.rex = join.rel().getCluster().getRexBuilder();
    this.joined = join.rel();
    this.output = join.ownColumns();
  }

  /** Traces a {@link Join} or a {@link Correlate}. */
  static Traced of(RelNode join, JoinRelType type) {
    Side left = Side.of(join.getInput(0), type.generatesNullsOnLeft());
    Side right = Side.of(join.getInput(1), type.generatesNullsOnRight());
    WidenedJoin widened = new WidenedJoin(join, left.rows.rel(), right.rows.rel());
    JoinLineage lineage = new JoinLineage(widened);
    List<Event> events = new ArrayList<>();
    for (Event event : left.rows.events()) {
      events.add(lineage.add(event, left.presence, List.of()));
    }
    for (Event event : right.rows.events()) {
      events.add(
          lineage.add(
              event.moved(widened::fromRight),
              right.presence < 0 ? -1 : widened.fromRight(right.presence),
              left.rows.events()));
    }
    return new Traced(lineage.output.build(), events, false);
  }

  /** An input, with a column that is null where an outer join pads it, or -1 if none is needed. */
  private record Side(Traced rows, int presence) {
    static Side of(RelNode input, boolean optional) {
      Traced rows = Lowering.trace(input);
      if (!optional || rows.isCertain()) {
        return new Side(rows, -1);
      }
      Projection marked = Projection.ofAll(rows.rel());
      int presence =
          marked.append(input.getCluster().getRexBuilder().makeLiteral(true), "$present");
      return new Side(rows.on(marked.build()), presence);
    }
  }

  /**
   * Carries an event into the output. It counts as 1 if it is missing or repeats an earlier one.
   */
  private Event add(Event event, int presence, List<Event> earlier) {
    List<RexNode> repeats = new ArrayList<>();
    for (Event other : earlier) {
      // What a merged event shares is left to the solver.
      if (!event.isMerged() && !other.isMerged() && event.overlaps(other)) {
        repeats.add(same(joined, event, other));
      }
    }
    if (presence < 0 && repeats.isEmpty()) {
      return event.moved(output::keep);
    }
    List<Integer> probabilities = new ArrayList<>();
    for (int column : event.probabilities()) {
      RexNode probability = Projection.cast(rex, ConfCalls.type(rex), output.column(column));
      if (presence >= 0) {
        probability =
            oneIf(rex.makeCall(SqlStdOperatorTable.IS_NULL, output.column(presence)), probability);
      }
      if (!repeats.isEmpty()) {
        probability = oneIf(RexUtil.composeDisjunction(rex, repeats), probability);
      }
      probabilities.add(output.append(probability, "$conf"));
    }
    return new Event(
        event.sources(), probabilities, event.identity().stream().map(output::keep).toList());
  }

  /** Returns the test that two events of a row of {@code rel} are one base row. */
  static RexNode same(RelNode rel, Event event, Event other) {
    if (!event.isComparableTo(other)) {
      throw Refusal.of(
          "a self-join with no row identity: "
              + event.source().label()
              + " may share rows with another side of the join",
          "Store it with CREATE TABLE AS, or rank with CONFIDENCE BY");
    }
    RexBuilder rex = rel.getCluster().getRexBuilder();
    List<RexNode> equalities = new ArrayList<>();
    for (int i = 0; i < event.identity().size(); i++) {
      equalities.add(
          rex.makeCall(
              SqlStdOperatorTable.EQUALS,
              rex.makeInputRef(rel, event.identity().get(i)),
              rex.makeInputRef(rel, other.identity().get(i))));
    }
    return RexUtil.composeConjunction(rex, equalities);
  }

  private RexNode oneIf(RexNode condition, RexNode otherwise) {
    return rex.makeCall(
        otherwise.getType(),
        SqlStdOperatorTable.CASE,
        List.of(condition, rex.makeApproxLiteral(BigDecimal.ONE), otherwise));
  }
}
