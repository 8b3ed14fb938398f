package dev.stairjoin.rules.table;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.RankedTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A table held in columns. Ranked joins read it in place, and it keeps the sorted copies that they
 * make for as long as its data stays the same.
 */
public abstract class ColumnTable extends AbstractTable implements TranslatableTable {
  private @Nullable Table data;
  private @Nullable RankedTable ranked;

  /**
   * The rows as they are now: the same object until they change. Each column is of the {@link
   * #columnType} of its field, and holds Calcite's internal representation of the values.
   */
  public abstract Table data();

  /** The table that one execution reads: this one, unless its rows are computed for each. */
  protected ColumnTable in(DataContext context) {
    return this;
  }

  /** The number of rows to plan for. */
  public int plannedRows() {
    return data().size();
  }

  public static ColumnType columnType(RelDataType type) {
    if (type instanceof RelDataTypeFactoryImpl.JavaType && SqlTypeUtil.isDatetime(type)) {
      return ColumnType.OBJECT; // A java.sql.Date or the like, where SQL's types have a number.
    }
    return switch (type.getSqlTypeName()) {
      case INTEGER, DATE, TIME -> ColumnType.INT;
      case BIGINT, TIMESTAMP -> ColumnType.LONG;
      case DOUBLE, FLOAT -> ColumnType.DOUBLE;
      case CHAR, VARCHAR -> ColumnType.STRING;
      default -> ColumnType.OBJECT;
    };
  }

  /** Whether values of a type are text that compares character by character. */
  public static boolean isPlainText(RelDataType type) {
    SqlCollation collation = type.getCollation();
    return columnType(type) == ColumnType.STRING
        && (collation == null || collation.getCollator() == null);
  }

  /** The data, with each row's number as a last column. */
  synchronized RankedTable ranked() {
    Table now = data();
    if (ranked == null || !isSame(now)) {
      List<Column> columns = new ArrayList<>(now.columns());
      columns.add(Column.rowNumbers(now.size()));
      ranked = new RankedTable(new Table(columns, now.size()));
      data = now;
    }
    return ranked;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isSame(Table now) {
    return now == data;
  }

  @Override
  public Statistic getStatistic() {
    return Statistics.of(plannedRows(), null);
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return ColumnScan.of(context.getCluster(), table);
  }
}
