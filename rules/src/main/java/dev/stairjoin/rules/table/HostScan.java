package dev.stairjoin.rules.table;

import dev.stairjoin.core.input.CursorSource;
import dev.stairjoin.core.input.RowLayout;
import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.rules.SortedTable;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.EnumerableTableScan;
import org.apache.calcite.adapter.jdbc.JdbcTableScan;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Reads another engine's table best first, through its declared sorted access or in its stored
 * order. It exists only as an input of a ranked join.
 */
public final class HostScan extends TableScan implements EnumerableRel, SourceScan {
  private final ImmutableIntList columns;
  private final SortedTable access;

  private HostScan(
      RelOptCluster cluster, RelOptTable table, ImmutableIntList columns, SortedTable access) {
    super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE), List.of(), table);
    this.columns = columns;
    this.access = access;
  }

  /** Whether a node scans a whole table that declares sorted access. */
  public static boolean isDeclared(RelNode rel) {
    return isPlain(rel) && ((TableScan) rel).getTable().unwrap(SortedTable.class) != null;
  }

  /**
   * Returns a replacement for a scan, or null if its table is of no help.
   *
   * @param scored the fields that the score reads
   */
  public static @Nullable HostScan of(RelNode rel, ImmutableBitSet scored) {
    if (!isPlain(rel)) {
      return null;
    }
    RelOptTable table = ((TableScan) rel).getTable();
    SortedTable declared = table.unwrap(SortedTable.class);
    SortedTable access = declared != null ? declared : StoredOrder.of(table, scored);
    ImmutableIntList all = ImmutableIntList.identity(rel.getRowType().getFieldCount());
    return access == null ? null : new HostScan(rel.getCluster(), table, all, access);
  }

  /** Any other kind of scan may have taken in a filter or a projection. */
  private static boolean isPlain(RelNode rel) {
    return rel instanceof LogicalTableScan
        || rel instanceof EnumerableTableScan
        || rel instanceof JdbcTableScan;
  }

  @Override
  public ImmutableIntList columns() {
    return columns;
  }

  @Override
  public int columnCount() {
    return table.getRowType().getFieldCount();
  }

  @Override
  public HostScan withColumns(List<Integer> columns) {
    return new HostScan(getCluster(), table, ImmutableIntList.copyOf(columns), access);
  }

  @Override
  public Object source() {
    return table.getQualifiedName();
  }

  @Override
  public HostScan narrowedBy(List<RexNode> conjuncts) {
    return access instanceof StoredOrder stored
        ? new HostScan(getCluster(), table, columns, stored.narrowedBy(conjuncts, columns))
        : this;
  }

  @Override
  public BiFunction<DataContext, RowSpace, Source> opener() {
    RowLayout layout =
        new RowLayout(
            Util.last(table.getQualifiedName()),
            columns,
            RelOptUtil.getFieldTypeList(getRowType()).stream()
                .map(ColumnTable::columnType)
                .toList());
    SortedTable host = access;
    return (context, space) ->
        new CursorSource(layout, new CheckedAccess(host.sortedAccess(context), layout), space);
  }

  @Override
  public RelDataType deriveRowType() {
    List<RelDataTypeField> fields = table.getRowType().getFieldList();
    return getCluster()
        .getTypeFactory()
        .builder()
        .addAll(columns.stream().map(fields::get).toList())
        .build();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("columns", getRowType().getFieldNames())
        .item("access", access instanceof StoredOrder stored ? stored.describe() : "declared");
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    throw new IllegalStateException("Only a ranked join can read " + this);
  }
}
