package dev.stairjoin.rules.logical;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Narrows the inputs of a ranked join to the rows and columns that its branches need.
 *
 * <p>A {@link SourceScan} is told of its filter, which stays in the join and is applied only to the
 * prefix that is read. Any other input is read whole, so its filter goes beneath the join, where
 * its own engine can take it over.
 */
record Pushdown(List<RelNode> inputs, List<FlatJoin> branches) {
  static Pushdown apply(Fields fields, List<FlatJoin> branches) {
    List<RelNode> inputs = new ArrayList<>(fields.inputs());
    List<FlatJoin> rest = branches;
    for (int i = 0; i < inputs.size(); i++) {
      List<RexNode> filter = commonFilter(i, fields, rest);
      if (Memo.operator(inputs.get(i)) instanceof SourceScan scan) {
        inputs.set(i, scan.narrowedBy(RexUtil.shift(filter, -fields.offset(i))));
      } else if (!filter.isEmpty()) {
        RelNode input = inputs.get(i);
        RexNode condition = RexUtil.composeConjunction(input.getCluster().getRexBuilder(), filter);
        inputs.set(i, LogicalFilter.create(input, RexUtil.shift(condition, -fields.offset(i))));
        rest = rest.stream().map(b -> b.withConjuncts(without(b.conjuncts(), filter))).toList();
      }
    }
    return trim(new Fields(inputs), rest);
  }

  /** The conjuncts on one input alone that hold wherever it is read. */
  private static List<RexNode> commonFilter(int input, Fields fields, List<FlatJoin> branches) {
    List<List<RexNode>> uses = new ArrayList<>();
    for (FlatJoin branch : branches) {
      if (branch.inputs().contains(input)) {
        uses.add(branch.conjuncts());
      }
      branch.absences().stream()
          .filter(a -> a.input() == input)
          .forEach(a -> uses.add(a.conjuncts()));
    }
    return uses.stream()
        .limit(1)
        .flatMap(List::stream)
        .filter(c -> fields.inputsOf(c) == 1 << input && uses.stream().allMatch(u -> u.contains(c)))
        .toList();
  }

  private static List<RexNode> without(List<RexNode> conjuncts, List<RexNode> removed) {
    return conjuncts.stream().filter(conjunct -> !removed.contains(conjunct)).toList();
  }

  private static Pushdown trim(Fields fields, List<FlatJoin> branches) {
    List<RexNode> expressions =
        branches.stream()
            .flatMap(branch -> Stream.concat(branch.joinExpressions(), branch.outputs().stream()))
            .toList();
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(expressions, null);
    List<RelNode> inputs = new ArrayList<>();
    Map<Integer, Integer> renumbered = new HashMap<>();
    for (int i = 0; i < fields.inputs().size(); i++) {
      int offset = fields.offset(i);
      ImmutableBitSet own = used.get(offset, fields.offset(i + 1)).shift(-offset);
      List<Integer> kept = own.isEmpty() ? List.of(0) : own.asList();
      kept.forEach(position -> renumbered.put(offset + position, renumbered.size()));
      inputs.add(narrow(fields.inputs().get(i), kept));
    }
    RexShuttle renumber =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return new RexInputRef(requireNonNull(renumbered.get(ref.getIndex())), ref.getType());
          }
        };
    return new Pushdown(
        inputs, branches.stream().map(b -> b.map(e -> e.accept(renumber))).toList());
  }

  private static RelNode narrow(RelNode input, List<Integer> kept) {
    if (Memo.operator(input) instanceof SourceScan scan) {
      return scan.withColumns(kept.stream().map(scan.columns()::get).toList());
    }
    return kept.size() == input.getRowType().getFieldCount()
        ? input
        : RelOptUtil.createProject(input, kept);
  }
}
