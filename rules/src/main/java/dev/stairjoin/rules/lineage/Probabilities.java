package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import java.util.function.IntToDoubleFunction;

/**
 * Translates between columns, where an unknown probability is NULL, and doubles, where it is NaN.
 */
final class Probabilities {
  private Probabilities() {}

  /** Returns a column of any numeric type as a DOUBLE column. */
  static Column asDoubles(Column column) {
    if (column.type() == ColumnType.DOUBLE) {
      return column;
    }
    return column(
        column.size(), row -> column.get(row) instanceof Number p ? p.doubleValue() : Double.NaN);
  }

  static double get(Column doubles, int row) {
    return doubles.isNull(row) ? Double.NaN : doubles.getDouble(row);
  }

  static Column column(int size, IntToDoubleFunction values) {
    ColumnBuilder column = new ColumnBuilder(ColumnType.DOUBLE, size);
    for (int row = 0; row < size; row++) {
      double value = values.applyAsDouble(row);
      if (Double.isNaN(value)) {
        column.addNull();
      } else {
        column.addDouble(value);
      }
    }
    return column.build();
  }
}
