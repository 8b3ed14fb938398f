package dev.stairjoin.rules.lower;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Each row of a UNION ALL keeps the events of its branch. UNION then merges equal rows. */
final class UnionLineage {
  private UnionLineage() {}

  /** Returns whether a branch selects its CONF(), which under UNION is that of the merged row. */
  static boolean selectsConfidence(Union union) {
    return IntStream.range(0, union.getRowType().getFieldCount())
        .anyMatch(column -> ConfCalls.affect(union, column));
  }

  static Traced of(Union union) {
    Traced rows =
        concatenate(
            union.getInputs().stream().map(Lowering::trace).toList(),
            union.getRowType().getFieldCount());
    return union.all ? rows : merge(union, rows);
  }

  private static Traced merge(Union union, Traced rows) {
    if (UncertainInputs.areOptional(union)) {
      throw Merge.aboveOuterJoin();
    }
    int width = union.getRowType().getFieldCount();
    List<Integer> keys =
        IntStream.range(0, width)
            .filter(column -> ConfCalls.filling(union, column).isEmpty())
            .boxed()
            .toList();
    if (keys.isEmpty() || keys.stream().anyMatch(key -> ConfCalls.affect(union, key))) {
      throw Refusal.of(
          "a UNION whose rows are compared by CONF()",
          "Select CONF() from the UNION in an outer query");
    }
    Traced merged = Merge.rows(rows, keys, "UNION");
    Projection output = new Projection(merged.rel());
    for (int column = 0; column < width; column++) {
      output.append(
          keys.contains(column)
              ? output.column(keys.indexOf(column))
              : Measures.of(merged, ConfCalls.filling(union, column).orElseThrow()),
          union.getRowType().getFieldNames().get(column));
    }
    return merged.through(output);
  }

  /** Columns of the union for one event of a branch, or of several if they have one source. */
  private record Slot(Event model, List<RelDataType> identityTypes, Map<Integer, Event> byBranch) {}

  private static Traced concatenate(List<Traced> branches, int width) {
    boolean disjoint = branches.stream().allMatch(Traced::disjoint);
    // Sharing a slot would reorder the factors of a product.
    boolean share = branches.stream().allMatch(branch -> branch.events().size() <= 1);
    List<Slot> slots = new ArrayList<>();
    for (int branch = 0; branch < branches.size(); branch++) {
      for (Event event : branches.get(branch).events()) {
        disjoint &= slots.stream().noneMatch(slot -> slot.model.overlaps(event));
        slotFor(event, branches.get(branch).rel(), slots, share).byBranch.put(branch, event);
      }
    }
    List<RelNode> aligned = new ArrayList<>();
    for (Traced branch : branches) {
      Projection row = Projection.ofFirst(branch.rel(), width);
      slots.forEach(slot -> fill(row, branch, slot, slot.byBranch.get(aligned.size())));
      aligned.add(row.build());
    }
    List<Event> events = new ArrayList<>();
    int next = width;
    for (Slot slot : slots) {
      int identity = next + slot.model.probabilities().size();
      int end = identity + slot.identityTypes.size();
      events.add(
          new Event(slot.model.sources(), Util.range(next, identity), Util.range(identity, end)));
      next = end;
    }
    return new Traced(LogicalUnion.create(aligned, true), events, disjoint);
  }

  private static Slot slotFor(Event event, RelNode branch, List<Slot> slots, boolean share) {
    for (Slot slot : slots) {
      if (share && slot.model.isComparableTo(event)) {
        return slot;
      }
    }
    RelDataTypeFactory types = branch.getCluster().getTypeFactory();
    List<RelDataType> columns = RelOptUtil.getFieldTypeList(branch.getRowType());
    slots.add(
        new Slot(
            event,
            event.identity().stream()
                .map(column -> types.createTypeWithNullability(columns.get(column), true))
                .toList(),
            new HashMap<>()));
    return Util.last(slots);
  }

  private static void fill(Projection row, Traced branch, Slot slot, @Nullable Event event) {
    RexBuilder rex = branch.rel().getCluster().getRexBuilder();
    for (int i = 0; i < slot.model.probabilities().size(); i++) {
      RexNode probability =
          event == null
              ? rex.makeApproxLiteral(BigDecimal.ONE)
              : row.column(event.probabilities().get(i));
      row.append(Projection.cast(rex, ConfCalls.type(rex), probability), "$conf");
    }
    for (int i = 0; i < slot.identityTypes.size(); i++) {
      RelDataType type = slot.identityTypes.get(i);
      row.append(
          event == null
              ? rex.makeNullLiteral(type)
              : Projection.cast(rex, type, row.column(event.identity().get(i))),
          "$row");
    }
  }
}
