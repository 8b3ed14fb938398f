package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.result.Row;
import dev.stairjoin.rules.physical.JoinEnumerator;
import dev.stairjoin.rules.table.ColumnTable;
import dev.stairjoin.rules.table.TableRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;

/** Reads an operator's rows into columns, without boxing if the operator is one of ours. */
final class Loader {
  private static final int BATCH = 64;

  private final List<ColumnType> types;

  Loader(RelDataType rowType) {
    types = rowType.getFieldList().stream().map(f -> ColumnTable.columnType(f.getType())).toList();
  }

  /** Reads the rows, and tells {@code progress} of each further batch that it has copied. */
  Table load(Enumerable<?> rows, IntConsumer progress) {
    if (rows instanceof TableRows columns) {
      return columns.table();
    }
    ColumnBuilder[] columns = types.stream().map(ColumnBuilder::new).toArray(ColumnBuilder[]::new);
    int size = 0;
    try (Enumerator<?> enumerator = rows.enumerator()) {
      while (enumerator.moveNext()) {
        if (enumerator instanceof JoinEnumerator join) {
          add(join.row(), columns);
        } else if (columns.length == 1) {
          columns[0].add(enumerator.current());
        } else {
          add(Row.of((Object[]) enumerator.current()), columns);
        }
        if (++size % BATCH == 0) {
          progress.accept(BATCH);
        }
      }
    }
    return new Table(Arrays.stream(columns).map(ColumnBuilder::build).toList(), size);
  }

  private static void add(Row row, ColumnBuilder[] columns) {
    for (int i = 0; i < columns.length; i++) {
      switch (row.unboxedType(i)) {
        case INT, LONG -> columns[i].addLong(row.bits(i));
        case DOUBLE -> columns[i].addDouble(Double.longBitsToDouble(row.bits(i)));
        case STRING, OBJECT -> columns[i].add(row.get(i));
      }
    }
  }
}
