package dev.stairjoin.jdbc.call;

import dev.stairjoin.core.column.Table;
import dev.stairjoin.jdbc.spi.Signature;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.rules.table.ColumnTable;
import org.apache.calcite.DataContext;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;

/** A call in a plan. Each execution reads rows of its own. */
final class CallTable extends ColumnTable {
  private static final int GUESSED_ROWS = 1000;

  final String name;
  final TableFunction function;
  final Arguments arguments;
  final Signature signature;

  CallTable(String name, TableFunction function, Arguments arguments, Signature signature) {
    this.name = name;
    this.function = function;
    this.arguments = arguments;
    this.signature = signature;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return signature.rowType();
  }

  @Override
  public Table data() {
    throw new IllegalStateException(name + " has rows only in an execution");
  }

  @Override
  public int plannedRows() {
    return GUESSED_ROWS;
  }

  @Override
  protected ColumnTable in(DataContext context) {
    return Jobs.in(context).rows(this);
  }
}
