package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Replaces CONF() by arithmetic on columns. Lineage is threaded upwards from the scans, but only
 * below an operator that uses CONF(), so the rest of the plan is left as it was.
 */
final class Lowering {
  private Lowering() {}

  /** Lowers a relation whose confidence nothing above it uses. Its columns stay the same. */
  static RelNode lower(RelNode rel) {
    if (rel instanceof Boundary table) {
      return lower(table.getInput());
    }
    if (rel instanceof Project project && ConfCalls.occurIn(project)) {
      RexSubQuery test = UncertainInputs.subQueryIn(project);
      if (test != null && !test.isA(SqlKind.SCALAR_QUERY)) {
        throw Refusal.ofSubQuery(test, test);
      }
      Traced input = inputOf(project);
      return Projection.like(project, input.rel(), new Expressions(input)).build();
    }
    if (rel instanceof Filter && ConfCalls.occurIn(rel)) {
      return Projection.ofFirst(trace(rel).rel(), rel.getRowType().getFieldCount()).build();
    }
    if (rel instanceof Aggregate groups
        && usesConfidence(groups.getInput())
        && UncertainInputs.areOptional(groups)) {
      throw Merge.aboveOuterJoin();
    }
    if (rel instanceof Union union
        && !union.all
        && UnionLineage.selectsConfidence(union)
        && UncertainInputs.feed(union)) {
      return Projection.ofFirst(trace(rel).rel(), rel.getRowType().getFieldCount()).build();
    }
    List<RelNode> inputs = rel.getInputs().stream().map(Lowering::lower).toList();
    return (inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs))
        .accept(new Expressions(null));
  }

  /** Lowers a relation, and appends the columns from which its confidence can be computed. */
  static Traced trace(RelNode rel) {
    if (!UncertainInputs.feed(rel)) {
      if (ConfCalls.occurIn(rel)) {
        throw Refusal.noUncertainTable();
      }
      return Traced.certain(lower(rel));
    }
    if (rel instanceof Filter filter) {
      return FilterLineage.of(filter);
    }
    RexSubQuery subQuery = UncertainInputs.subQueryIn(rel);
    if (subQuery != null) {
      throw Refusal.ofSubQuery(subQuery, subQuery);
    }
    if (rel instanceof TableScan scan) {
      return TableLineage.ofScan(scan);
    }
    if (rel instanceof Boundary table) {
      return TableLineage.ofDerived(table);
    }
    if (rel instanceof Project project) {
      Traced input = inputOf(project);
      return input.through(Projection.like(project, input.rel(), new Expressions(input)));
    }
    if (rel instanceof Sort || rel instanceof Sample) {
      return apply(rel, trace(rel.getInput(0)));
    }
    if (rel instanceof LogicalJoin join && join.getJoinType().projectsRight()) {
      return JoinLineage.of(join, join.getJoinType());
    }
    if (rel instanceof Correlate lateral && lateral.getJoinType().projectsRight()) {
      return JoinLineage.of(lateral, lateral.getJoinType());
    }
    if (rel instanceof Aggregate groups) {
      return Merge.ofGroups(groups);
    }
    if (rel instanceof Union union) {
      return UnionLineage.of(union);
    }
    throw Refusal.of(constructOf(rel) + " over an uncertain table");
  }

  /** Lowers an operator that keeps some of its input's rows, given that input. */
  static Traced apply(RelNode selection, Traced input) {
    return input.on(
        selection
            .copy(selection.getTraitSet(), List.of(input.rel()))
            .accept(new Expressions(input)));
  }

  private static Traced inputOf(Project project) {
    Traced input = trace(project.getInput());
    return ConfCalls.occurIn(project)
        ? input.measurable(project.getInput().getRowType().getFieldCount())
        : input;
  }

  /** Lowers the sub-queries in the condition of a join. */
  static RexNode lowerCondition(RexNode condition) {
    return condition.accept(new Expressions(null));
  }

  /** Returns whether WHERE, or the arguments of the aggregates, use CONF(). */
  private static boolean usesConfidence(RelNode rows) {
    return (rows instanceof Project || rows instanceof Filter)
        && (ConfCalls.occurIn(rows) || usesConfidence(rows.getInput(0)));
  }

  private static String constructOf(RelNode rel) {
    if (rel instanceof SetOp set) {
      return set.kind.name();
    }
    if (rel instanceof Join join) {
      return "a join of type " + join.getJoinType();
    }
    return rel instanceof RepeatUnion
        ? "WITH RECURSIVE"
        : rel instanceof Match ? "MATCH_RECOGNIZE" : rel.getRelTypeName().replace("Logical", "");
  }

  /** Lowers the expressions of one operator. */
  private static final class Expressions extends RexShuttle {
    private final @Nullable Traced row;

    Expressions(@Nullable Traced row) {
      this.row = row;
    }

    @Override
    public RexNode visitCall(RexCall call) {
      if (!ConfCalls.isCall(call)) {
        return super.visitCall(call);
      }
      if (row == null) {
        throw new StairjoinException(
            call.getOperator().getName()
                + "() belongs to the joined row, so it cannot be used in ON or elsewhere in FROM. Use it in WHERE");
      }
      return Measures.of(row, call.getOperator());
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery query) {
      return ((RexSubQuery) super.visitSubQuery(query)).clone(lower(query.rel));
    }
  }
}
