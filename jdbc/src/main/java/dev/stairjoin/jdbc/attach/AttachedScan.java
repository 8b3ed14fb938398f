package dev.stairjoin.jdbc.attach;

import dev.stairjoin.core.input.RowLayout;
import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.rules.lower.IdentifiedScan;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.rules.table.ColumnTable;
import dev.stairjoin.rules.table.SourceScan;
import dev.stairjoin.storage.database.RemoteTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/**
 * Reads some columns of an {@link AttachedTable}. If the table has a key, the column after its last
 * is the row's identity.
 */
final class AttachedScan extends TableScan implements EnumerableRel, IdentifiedScan, SourceScan {
  private static final int UNCHECKED = -1;
  private static final double SELECTIVITY = 0.5;

  private final ImmutableIntList columns;

  /** The column whose values must all be probabilities, because the query relies on that. */
  private final int confidence;

  private final List<RemoteFilter> filters;

  private AttachedScan(
      RelOptCluster cluster,
      RelOptTable table,
      List<Integer> columns,
      int confidence,
      List<RemoteFilter> filters) {
    super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE), List.of(), table);
    this.columns = ImmutableIntList.copyOf(columns);
    this.confidence = confidence;
    this.filters = filters;
  }

  static AttachedScan of(RelOptCluster cluster, RelOptTable table) {
    int count = table.getRowType().getFieldCount();
    return new AttachedScan(cluster, table, ImmutableIntList.identity(count), UNCHECKED, List.of());
  }

  @Override
  public RemoteTable source() {
    return table.unwrapOrThrow(AttachedTable.class).remote();
  }

  @Override
  public ImmutableIntList columns() {
    return columns;
  }

  @Override
  public int columnCount() {
    return source().columns().size() + (source().key().isEmpty() ? 0 : 1);
  }

  @Override
  public boolean isIdentity(int column) {
    return column == source().identityColumn();
  }

  @Override
  public boolean isConfidence(int column) {
    return column == confidence;
  }

  @Override
  public AttachedScan withColumns(List<Integer> columns) {
    return new AttachedScan(getCluster(), table, columns, confidence, filters);
  }

  @Override
  public RelNode withConfidence(int column) {
    return new AttachedScan(getCluster(), table, identified(), columns.getInt(column), filters);
  }

  @Override
  public Optional<RelNode> withRowNumbers() {
    return source().key().isEmpty() ? Optional.empty() : Optional.of(withColumns(identified()));
  }

  private List<Integer> identified() {
    return source().key().isEmpty() ? columns : columns.append(source().identityColumn());
  }

  @Override
  public AttachedScan narrowedBy(List<RexNode> conjuncts) {
    List<RemoteFilter> more = RemoteFilter.add(filters, conjuncts, this);
    return more.size() == filters.size()
        ? this
        : new AttachedScan(getCluster(), table, columns, confidence, more);
  }

  @Override
  public BiFunction<DataContext, RowSpace, Source> opener() {
    return reader()::open;
  }

  private AttachedReader reader() {
    RowLayout layout =
        new RowLayout(
            source().label(),
            columns,
            getRowType().getFieldList().stream()
                .map(field -> ColumnTable.columnType(field.getType()))
                .toList());
    return new AttachedReader(source(), layout, filters, confidence);
  }

  @Override
  public RelDataType deriveRowType() {
    List<RelDataTypeField> fields = table.getRowType().getFieldList();
    RelDataTypeFactory.Builder type = getCluster().getTypeFactory().builder();
    for (int column : columns) {
      if (isIdentity(column)) {
        type.add("$row", SqlTypeName.VARCHAR);
      } else {
        type.add(fields.get(column).getName(), fields.get(column).getType());
      }
    }
    return type.uniquify().build();
  }

  @Override
  public RelNode project(ImmutableBitSet used, Set<RelDataTypeField> extra, RelBuilder builder) {
    if (!extra.isEmpty()) {
      return super.project(used, extra, builder);
    }
    return withColumns(
        used.isEmpty() ? columns.subList(0, 1) : used.asList().stream().map(columns::get).toList());
  }

  @Override
  public void register(RelOptPlanner planner) {
    planner.addRule(NarrowScanRule.INSTANCE);
  }

  @Override
  public double estimateRowCount(RelMetadataQuery metadata) {
    return table.getRowCount() * Math.pow(SELECTIVITY, filters.size());
  }

  @Override
  public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
    double rows = estimateRowCount(metadata);
    return planner.getCostFactory().makeCost(rows, rows + 1, 0);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    super.explainTerms(writer)
        .item("columns", getRowType().getFieldNames())
        .itemIf("filters", filters.stream().map(RemoteFilter::text).toList(), !filters.isEmpty());
    return confidence == UNCHECKED
        ? writer
        : writer.item("confidence", table.getRowType().getFieldNames().get(confidence));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    return ArrayRows.result(
        implementor,
        prefer,
        getRowType(),
        new BlockBuilder(),
        Expressions.call(
            implementor.stash(reader(), AttachedReader.class), "rows", DataContext.ROOT));
  }
}
