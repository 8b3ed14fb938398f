package dev.stairjoin.rules.lower;

import dev.stairjoin.sql.validate.ConfidenceColumn;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Marks where a derived table ends, from conversion until {@link Lowering} removes it. */
final class Boundary extends SingleRel {
  private static final String UNNAMED = "a derived table";

  /** What the rows came from, such as a parse node. Equal for two uses of one view or CTE. */
  final Object origin;

  /** The table, as messages call it. */
  final String label;

  /** The names that the enclosing query knows the columns by. */
  final List<String> names;

  /** Whether the input is a query with CONFIDENCE BY. */
  final boolean scored;

  private Boundary(RelNode input, Object origin, String label, List<String> names, boolean scored) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.origin = origin;
    this.label = label;
    this.names = names;
    this.scored = scored;
  }

  static Boundary scored(RelNode query, SqlSelect select) {
    return new Boundary(query, select, UNNAMED, query.getRowType().getFieldNames(), true);
  }

  static Boundary ofView(RelNode query, ViewDefinition view, String name, List<String> names) {
    return new Boundary(query, view, "view " + name, names, false);
  }

  /**
   * Marks an item of FROM, unless it is a stored table under its own column names. Called for the
   * item and again for each alias around it.
   */
  static RelNode around(RelNode table, SqlNode from, List<String> aliases) {
    List<String> names =
        from instanceof SqlWithItem item && item.columnList != null
            ? SqlIdentifier.simpleNames(item.columnList)
            : aliases;
    String alias =
        from instanceof SqlWithItem item ? item.name.getSimple() : SqlValidatorUtil.alias(from);
    String label = alias == null || alias.startsWith("EXPR$") ? UNNAMED : "table " + alias;
    if (names.isEmpty() && table instanceof Boundary inner) {
      return inner.label.equals(UNNAMED)
          ? new Boundary(inner.getInput(), inner.origin, label, inner.names, inner.scored)
          : inner;
    }
    if (names.isEmpty() && table instanceof TableScan) {
      return table;
    }
    return new Boundary(
        table, from, label, names.isEmpty() ? table.getRowType().getFieldNames() : names, false);
  }

  /** Returns the index of the column named conf or confidence, or -1. */
  int confidenceColumn() {
    return ConfidenceColumn.of(getRowType(), names);
  }

  /** Moves the mark into the branches of a UNION ALL, each of which may declare a confidence. */
  RelNode pushInto(Union union) {
    List<RelNode> branches = new ArrayList<>();
    for (RelNode branch : union.getInputs()) {
      branches.add(new Boundary(branch, List.of(origin, branches.size()), label, names, false));
    }
    return LogicalUnion.create(branches, true);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Boundary(sole(inputs), origin, label, names, scored);
  }
}
