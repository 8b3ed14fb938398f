package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;

/**
 * The range of a column's numbers other than NaN, as doubles. If it has none, {@code min > max}.
 */
public record ColumnStats(double min, double max, boolean hasNull, boolean hasNaN) {
  static ColumnStats of(Column column) {
    int parts = Parallel.parts(column.size());
    ColumnStats[] pieces = new ColumnStats[parts];
    long size = column.size();
    Parallel.each(
        parts,
        p -> pieces[p] = of(column, (int) (size * p / parts), (int) (size * (p + 1) / parts)));
    ColumnStats all = pieces[0];
    for (ColumnStats piece : pieces) {
      all =
          new ColumnStats(
              Math.min(all.min, piece.min),
              Math.max(all.max, piece.max),
              all.hasNull || piece.hasNull,
              all.hasNaN || piece.hasNaN);
    }
    return all;
  }

  private static ColumnStats of(Column column, int from, int to) {
    boolean nullable = column.hasNulls();
    boolean text = column.type() == ColumnType.STRING;
    boolean objects = column.type() == ColumnType.OBJECT;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    boolean hasNull = false;
    boolean hasNaN = false;
    for (int row = from; row < to; row++) {
      if (nullable && column.isNull(row)) {
        hasNull = true;
      } else if (objects ? column.get(row) instanceof Number : !text) {
        double value = column.getDouble(row);
        if (Double.isNaN(value)) {
          hasNaN = true;
        } else if (value <= min || value >= max) {
          min = Math.min(min, value);
          max = Math.max(max, value);
        }
      }
    }
    return new ColumnStats(min, max, hasNull, hasNaN);
  }
}
