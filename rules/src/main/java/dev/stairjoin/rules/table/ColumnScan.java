package dev.stairjoin.rules.table;

import dev.stairjoin.core.input.RowSpace;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.rules.lower.IdentifiedScan;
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
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/**
 * Reads some columns of a {@link ColumnTable}. The column after the table's last is the row's
 * number, which is its identity.
 */
public final class ColumnScan extends TableScan
    implements EnumerableRel, IdentifiedScan, SourceScan {
  private static final int UNCHECKED = -1;

  private final ImmutableIntList columns;

  /** The column whose values must all be probabilities, because the query relies on that. */
  private final int confidence;

  private ColumnScan(
      RelOptCluster cluster, RelOptTable table, ImmutableIntList columns, int confidence) {
    super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE), List.of(), table);
    this.columns = columns;
    this.confidence = confidence;
  }

  static ColumnScan of(RelOptCluster cluster, RelOptTable table) {
    int count = table.getRowType().getFieldCount();
    return new ColumnScan(cluster, table, ImmutableIntList.identity(count), UNCHECKED);
  }

  @Override
  public ImmutableIntList columns() {
    return columns;
  }

  /** Returns the columns that running it touches, which may include one that it only checks. */
  public List<Integer> columnsRead() {
    return confidence == UNCHECKED ? columns : columns.append(confidence);
  }

  @Override
  public int columnCount() {
    return rowNumberColumn() + 1;
  }

  @Override
  public boolean isIdentity(int column) {
    return column == rowNumberColumn();
  }

  private int rowNumberColumn() {
    return table.getRowType().getFieldCount();
  }

  @Override
  public boolean isConfidence(int column) {
    return column == confidence;
  }

  @Override
  public ColumnTable source() {
    return table.unwrapOrThrow(ColumnTable.class);
  }

  @Override
  public ColumnScan withColumns(List<Integer> columns) {
    return new ColumnScan(getCluster(), table, ImmutableIntList.copyOf(columns), confidence);
  }

  @Override
  public RelNode withConfidence(int column) {
    return new ColumnScan(
        getCluster(), table, columns.append(rowNumberColumn()), columns.getInt(column));
  }

  @Override
  public Optional<RelNode> withRowNumbers() {
    return Optional.of(withColumns(columns.append(rowNumberColumn())));
  }

  @Override
  public BiFunction<DataContext, RowSpace, Source> opener() {
    TableReader reader = reader();
    return (context, space) -> reader.open(context);
  }

  /** Returns what reads the table at run time, without holding on to the planner. */
  public TableReader reader() {
    String name = table.getQualifiedName().get(table.getQualifiedName().size() - 1);
    return new TableReader(source(), name, table.getRowType().getFieldNames(), columns, confidence);
  }

  @Override
  public RelDataType deriveRowType() {
    List<RelDataTypeField> fields = table.getRowType().getFieldList();
    RelDataTypeFactory.Builder type = getCluster().getTypeFactory().builder();
    for (int column : columns) {
      if (column == rowNumberColumn()) {
        type.add("$row", SqlTypeName.INTEGER);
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
    // Calcite has no rows without columns, and the row's number is the one that costs nothing.
    return withColumns(
        used.isEmpty()
            ? List.of(rowNumberColumn())
            : used.asList().stream().map(columns::get).toList());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    super.explainTerms(writer).item("columns", getRowType().getFieldNames());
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
        Expressions.call(implementor.stash(reader(), TableReader.class), "rows", DataContext.ROOT));
  }
}
