package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.rules.table.ColumnTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/** A table in memory. Readers hold immutable snapshots, so an append never disturbs them. */
public final class StoredTable extends ColumnTable {
  private final RelDataType rowType;
  private volatile Table data;

  /** Builders that hold exactly {@link #data}, if there are any. */
  private @Nullable List<ColumnBuilder> builders;

  StoredTable(RelDataType rowType, Table data) {
    this.rowType = rowType;
    this.data = data;
  }

  public static StoredTable empty(RelDataType rowType) {
    return new StoredTable(rowType, snapshot(newBuilders(rowType)));
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return rowType;
  }

  @Override
  public Table data() {
    return data;
  }

  /** Takes the same rows with more of their columns loaded. */
  void replace(Table fuller) {
    data = fuller;
  }

  /** Appends all rows, or none if the source throws. Returns how many there were. */
  public synchronized int append(Enumerable<@Nullable Object[]> source) {
    List<ColumnBuilder> columns = builders == null ? copyOfData() : builders;
    builders = null;
    try (Enumerator<@Nullable Object[]> rows = source.enumerator()) {
      while (rows.moveNext()) {
        @Nullable Object[] row = rows.current();
        for (int i = 0; i < row.length; i++) {
          columns.get(i).add(row[i]);
        }
      }
    }
    int before = data.size();
    data = snapshot(columns);
    builders = columns;
    return data.size() - before;
  }

  private List<ColumnBuilder> copyOfData() {
    List<ColumnBuilder> columns = newBuilders(rowType);
    for (int i = 0; i < columns.size(); i++) {
      for (int row = 0; row < data.size(); row++) {
        columns.get(i).add(data.column(i).get(row));
      }
    }
    return columns;
  }

  private static List<ColumnBuilder> newBuilders(RelDataType rowType) {
    List<ColumnBuilder> columns = new ArrayList<>();
    for (RelDataTypeField field : rowType.getFieldList()) {
      columns.add(new ColumnBuilder(columnType(field.getType())));
    }
    return columns;
  }

  private static Table snapshot(List<ColumnBuilder> columns) {
    return new Table(columns.stream().map(ColumnBuilder::build).toList(), columns.get(0).size());
  }
}
