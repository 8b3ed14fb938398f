package dev.stairjoin.rules.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** A projection under construction, to which lowering appends the columns of the lineage. */
final class Projection {
  private final RelNode input;
  private final List<RexNode> values = new ArrayList<>();
  private final List<@Nullable String> names = new ArrayList<>();
  private List<RelHint> hints = List.of();
  private Set<CorrelationId> variables = Set.of();

  Projection(RelNode input) {
    this.input = input;
  }

  /** Starts with the first columns of the input. */
  static Projection ofFirst(RelNode input, int count) {
    Projection projection = new Projection(input);
    IntStream.range(0, count).forEach(projection::append);
    return projection;
  }

  static Projection ofAll(RelNode input) {
    return ofFirst(input, input.getRowType().getFieldCount());
  }

  /** Starts with the expressions of a projection, rewritten for a wider input. */
  static Projection like(Project original, RelNode input, RexShuttle rewrite) {
    Projection projection = new Projection(input);
    original
        .getNamedProjects()
        .forEach(item -> projection.append(item.left.accept(rewrite), item.right));
    projection.hints = original.getHints();
    projection.variables = original.getVariablesSet();
    return projection;
  }

  static RexNode cast(RexBuilder rex, RelDataType type, RexNode value) {
    return value.getType().equals(type) ? value : rex.makeAbstractCast(type, value, false);
  }

  RexNode column(int index) {
    return RexInputRef.of(index, input.getRowType());
  }

  /** Appends a value and returns its position. */
  int append(RexNode value, @Nullable String name) {
    values.add(value);
    names.add(name);
    return values.size() - 1;
  }

  int append(int column) {
    return append(column(column), input.getRowType().getFieldNames().get(column));
  }

  /** Returns the position of a column of the input, appending it unless it is there already. */
  int keep(int column) {
    int position = values.indexOf(column(column));
    return position >= 0 ? position : append(column);
  }

  RelNode build() {
    return RexUtil.isIdentity(values, input.getRowType())
            && names.equals(input.getRowType().getFieldNames())
        ? input
        : LogicalProject.create(input, hints, values, names, variables);
  }
}
