package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import java.util.Arrays;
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
    double[] array = new double[size];
    Arrays.setAll(array, values);
    return Column.ofKnown(array, size);
  }
}
