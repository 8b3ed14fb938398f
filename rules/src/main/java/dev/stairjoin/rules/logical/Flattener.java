package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.StreamableTable;
import org.apache.calcite.util.Util;

/**
 * Restates a tree of joins, filters, projections and UNION ALL as a disjoint union of {@link
 * FlatJoin}s. Whatever it cannot see through becomes an input.
 *
 * <p>An outer join is its inner join, plus the preserved side's rows that have no partner, padded
 * with NULL literals. A join of unions is the union of the joins.
 */
final class Flattener {
  static final int MOST_INPUTS = 30;
  static final int MOST_BRANCHES = 256;

  private static final Set<JoinRelType> JOIN_TYPES =
      Set.of(JoinRelType.INNER, JoinRelType.LEFT, JoinRelType.RIGHT, JoinRelType.FULL);

  private final RexBuilder rex;
  private final List<RelNode> inputs = new ArrayList<>();

  Flattener(RexBuilder rex) {
    this.rex = rex;
  }

  /** The inputs found so far. A table's scan has all its columns, and the row number. */
  Fields fields() {
    return new Fields(inputs);
  }

  /** Returns branches whose outputs are the fields of {@code node}. */
  List<FlatJoin> flatten(RelNode node) {
    RelNode rel = Memo.operator(node);
    if (RemoteJoins.runsInOneDatabase(rel)) {
      return input(node);
    }
    if (rel instanceof Project project && project.getProjects().stream().allMatch(this::isPure)) {
      return flatten(project.getInput()).stream()
          .map(b -> b.withOutputs(substitute(project.getProjects(), b.outputs())))
          .toList();
    }
    if (rel instanceof Filter filter && isPure(filter.getCondition())) {
      return flatten(filter.getInput()).stream()
          .map(b -> b.where(conjuncts(filter.getCondition(), b.outputs())))
          .toList();
    }
    if (rel instanceof Sort sort && sort.fetch == null && sort.offset == null) {
      return flatten(sort.getInput());
    }
    if (rel instanceof Union union && union.all) {
      return union(union);
    }
    if (rel instanceof LogicalJoin join
        && JOIN_TYPES.contains(join.getJoinType())
        && isPure(join.getCondition())) {
      return join(join);
    }
    return input(node);
  }

  /** Whether an expression may be moved, repeated or skipped. */
  boolean isPure(RexNode expression) {
    return RexUtil.isDeterministic(expression)
        && !RexOver.containsOver(expression)
        && !RexUtil.containsCorrelation(expression)
        && RexUtil.SubQueryFinder.find(expression) == null;
  }

  private List<FlatJoin> input(RelNode node) {
    if (inputs.size() == MOST_INPUTS) {
      throw new Refusal("the join has more than " + MOST_INPUTS + " inputs");
    }
    if (Memo.operator(node) instanceof TableScan table
        && table.getTable().unwrap(StreamableTable.class) != null) {
      throw new Refusal("an input may be a stream, which has no end");
    }
    int offset = fields().offset(inputs.size());
    SourceScan scan = Memo.operator(node) instanceof SourceScan columns ? columns : null;
    List<RexNode> outputs = new ArrayList<>();
    for (RelDataTypeField field : node.getRowType().getFieldList()) {
      int column = scan == null ? field.getIndex() : scan.columns().getInt(field.getIndex());
      outputs.add(new RexInputRef(offset + column, field.getType()));
    }
    inputs.add(scan == null ? node : scan.withColumns(Util.range(scan.columnCount())));
    return List.of(
        new FlatJoin(List.of(inputs.size() - 1), List.of(), List.of(), outputs, List.of()));
  }

  private List<FlatJoin> union(Union union) {
    List<FlatJoin> branches = new ArrayList<>();
    for (RelNode input : union.getInputs()) {
      for (FlatJoin branch : flatten(input)) {
        List<RexNode> outputs = new ArrayList<>();
        for (RelDataTypeField field : union.getRowType().getFieldList()) {
          outputs.add(
              rex.ensureType(field.getType(), branch.outputs().get(field.getIndex()), true));
        }
        branches.add(branch.withOutputs(outputs));
      }
    }
    return branches;
  }

  private List<FlatJoin> join(LogicalJoin join) {
    JoinRelType type = join.getJoinType();
    List<FlatJoin> lefts = side(join.getLeft(), type.generatesNullsOnLeft());
    List<FlatJoin> rights = side(join.getRight(), type.generatesNullsOnRight());
    requireFew((long) lefts.size() * rights.size());
    List<FlatJoin> branches = new ArrayList<>();
    for (FlatJoin left : lefts) {
      for (FlatJoin right : rights) {
        branches.add(left.cross(right).where(on(join, left, right)));
      }
    }
    for (FlatJoin left : type.generatesNullsOnRight() ? lefts : List.<FlatJoin>of()) {
      FlatJoin unmatched = left.cross(nulls(join.getRight()));
      for (FlatJoin right : rights) {
        unmatched = unmatched.without(absence(right, on(join, left, right)));
      }
      branches.add(unmatched);
    }
    for (FlatJoin right : type.generatesNullsOnLeft() ? rights : List.<FlatJoin>of()) {
      FlatJoin unmatched = nulls(join.getLeft()).cross(right);
      for (FlatJoin left : lefts) {
        unmatched = unmatched.without(absence(left, on(join, left, right)));
      }
      branches.add(unmatched);
    }
    return branches;
  }

  /** Partners are sought in one input at a time, so an optional side that is a join stays whole. */
  private List<FlatJoin> side(RelNode side, boolean optional) {
    int mark = inputs.size();
    List<FlatJoin> branches = flatten(side);
    if (optional && branches.stream().anyMatch(b -> b.inputs().size() + b.absences().size() > 1)) {
      inputs.subList(mark, inputs.size()).clear();
      return input(side);
    }
    return branches;
  }

  private List<RexNode> on(LogicalJoin join, FlatJoin left, FlatJoin right) {
    return conjuncts(join.getCondition(), FlatJoin.concat(left.outputs(), right.outputs()));
  }

  private static FlatJoin.Absence absence(FlatJoin partner, List<RexNode> on) {
    return new FlatJoin.Absence(partner.inputs().get(0), FlatJoin.concat(partner.conjuncts(), on));
  }

  private FlatJoin nulls(RelNode side) {
    List<RexNode> nulls = new ArrayList<>();
    side.getRowType().getFieldList().forEach(f -> nulls.add(rex.makeNullLiteral(f.getType())));
    return new FlatJoin(List.of(), List.of(), List.of(), nulls, List.of());
  }

  private List<RexNode> conjuncts(RexNode condition, List<RexNode> fields) {
    return RelOptUtil.conjunctions(substitute(List.of(condition), fields).get(0));
  }

  List<RexNode> substitute(List<RexNode> expressions, List<RexNode> fields) {
    RexShuttle substitution =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return fields.get(ref.getIndex());
          }
        };
    return expressions.stream()
        .map(expression -> RexUtil.expandSearch(rex, null, expression).accept(substitution))
        .toList();
  }

  static void requireFew(long branches) {
    if (branches > MOST_BRANCHES) {
      throw new Refusal(
          "its unions, outer joins and repeated tables make more than " + MOST_BRANCHES + " cases");
    }
  }
}
