package dev.stairjoin.rules.logical;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.rules.lineage.ConfidenceMerge;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Memo;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.table.ColumnTable;
import dev.stairjoin.rules.table.HostScan;
import dev.stairjoin.rules.table.SourceScan;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Turns a sort by a score, with or without a limit, and the joins beneath it into one node.
 *
 * <pre>
 * Sort(c DESC, fetch=10)                 ConfidenceJoin(score=r.p * s.p DESC, fetch=10)
 *   Project(c=r.p * s.p)          =>       Scan(r)
 *     Join(Scan(r), Scan(s))               Scan(s)
 * </pre>
 */
public final class RankSortRule extends ConfidenceJoinRule<LogicalSort> {
  public static final RelOptRule INSTANCE = new RankSortRule();

  private RankSortRule() {
    super(LogicalSort.class, "RankSortRule");
  }

  @Override
  @Nullable RelNode rewrite(LogicalSort sort, Flattener flattener) {
    List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
    if (order.isEmpty()) {
      return null;
    }
    List<FlatJoin> branches =
        flattener.flatten(sort.getInput()).stream()
            .map(
                b ->
                    b.withSortKeys(
                        order.stream().map(key -> b.outputs().get(key.getFieldIndex())).toList()))
            .toList();
    Fields fields = flattener.fields();
    RelNode first = Memo.operator(fields.inputs().get(0));
    if (fields.inputs().size() == 1 && first instanceof ConfidenceMerge merge && merge.solves()) {
      return null; // A merge stops early by itself.
    }
    if (fields.inputs().size() == 1
        && !(first instanceof SourceScan || first instanceof ConfidenceMerge)
        && !HostScan.isDeclared(first)) {
      throw new Refusal(
          "the sort's input is a %s, which must be read whole%s"
              .formatted(first.getRelTypeName().replace("Logical", ""), hint(first)));
    }
    for (int i = 0; i < order.size(); i++) {
      requireSortable(
          sort.getRowType().getFieldList().get(order.get(i).getFieldIndex()).getType(), i);
    }
    Goal.Kind kind = sort.fetch == null ? Goal.Kind.SORTED : Goal.Kind.TOP_K;
    return create(sort, fields, branches, new Goal(kind, order, sort.offset, sort.fetch));
  }

  private static String hint(RelNode input) {
    if (RemoteJoins.runsInOneDatabase(input)) {
      return " (its database runs it)";
    }
    return input instanceof Project || input instanceof Filter || input instanceof Join
        ? " (it has a window function, a non-deterministic function, or is a semi-join)"
        : "";
  }

  private static void requireSortable(RelDataType type, int key) {
    ColumnType held = ColumnTable.columnType(type);
    boolean number =
        held == ColumnType.INT
            || held == ColumnType.LONG
            || (SqlTypeUtil.isNumeric(type)
                && !SqlTypeName.UNSIGNED_TYPES.contains(type.getSqlTypeName()));
    if (key == 0 && !number) {
      throw new Refusal("the first sort key is of type " + type + ", not a number or a date");
    }
    if (!number && !ColumnTable.isPlainText(type) && !SqlTypeUtil.isBoolean(type)) {
      throw new Refusal("a sort key is of type " + type + ", which has no natural order");
    }
  }
}
