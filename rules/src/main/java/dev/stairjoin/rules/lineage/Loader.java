package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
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
    int told = 0;
    try (Enumerator<?> enumerator = rows.enumerator()) {
      while (enumerator.moveNext()) {
        if (enumerator instanceof JoinEnumerator join) {
          join.row().drainTo(columns);
        } else {
          Object row = enumerator.current();
          for (int i = 0; i < columns.length; i++) {
            columns[i].add(columns.length == 1 ? row : ((Object[]) row)[i]);
          }
        }
        if (columns[0].size() - told >= BATCH) {
          progress.accept(columns[0].size() - told);
          told = columns[0].size();
        }
      }
    }
    return new Table(Arrays.stream(columns).map(ColumnBuilder::build).toList(), columns[0].size());
  }
}
