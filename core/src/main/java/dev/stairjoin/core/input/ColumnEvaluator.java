package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.SortKeys;
import org.jspecify.annotations.Nullable;

/** Evaluates a bare column. */
final class ColumnEvaluator extends Evaluator {
  private final Column column;
  private final int input;
  private final ColumnType type;

  ColumnEvaluator(Column column, int input) {
    this.column = column;
    this.input = input;
    this.type = column.type();
  }

  @Override
  public @Nullable Object value(int[] tuple) {
    return column.get(tuple[input]);
  }

  @Override
  public long key(int[] tuple) {
    int row = tuple[input];
    if (column.isNull(row)) {
      return NULL;
    }
    return switch (type) {
      case INT, LONG, DOUBLE -> SortKeys.of(column.getDouble(row));
      case STRING -> 0;
      case OBJECT -> super.key(tuple);
    };
  }

  @Override
  public void keys(Batch batch, long[] out) {
    if (!bits(batch, out)) {
      super.keys(batch, out);
      return;
    }
    for (int i = 0; i < batch.size(); i++) {
      out[i] =
          SortKeys.of(
              type == ColumnType.DOUBLE ? Double.longBitsToDouble(out[i]) : (double) out[i]);
    }
  }

  @Override
  public boolean bits(Batch batch, long[] out) {
    if (type == ColumnType.STRING || type == ColumnType.OBJECT || column.hasNulls()) {
      return false;
    }
    column.codes(batch.rows(input), 0, batch.size(), out);
    return true;
  }
}
