package dev.stairjoin.core.result;

import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of one output column for a batch of results. Numbers stay unboxed where they can. */
final class Values {
  private final ColumnType type;
  private final long[] bits;
  private final @Nullable Object[] objects;

  /** Evaluates each result by the evaluator of its branch. Only those of the batch need be set. */
  Values(Batch batch, boolean oneBranch, Evaluator[] evaluators, ColumnType type) {
    int width = batch.width();
    boolean number = type != ColumnType.STRING && type != ColumnType.OBJECT;
    bits = new long[oneBranch && number ? batch.size() : 0];
    boolean unboxed = bits.length > 0 && evaluators[batch.cells()[width - 1]].bits(batch, bits);
    this.type = unboxed ? type : ColumnType.OBJECT;
    objects = new Object[unboxed ? 0 : batch.size()];
    int[] tuple = new int[width];
    for (int i = 0; i < objects.length; i++) {
      batch.get(i, tuple);
      objects[i] = evaluators[tuple[width - 1]].value(tuple);
    }
  }

  /** OBJECT, unless all the values are numbers of one type, none of them NULL. */
  ColumnType type() {
    return type;
  }

  /** Appends the values from one place on to a column. */
  void appendTo(ColumnBuilder column, int from) {
    if (type == ColumnType.OBJECT) {
      Arrays.stream(objects, from, objects.length).forEach(column::add);
    } else {
      column.addBits(type, bits, from, bits.length);
    }
  }

  long bits(int index) {
    return bits[index];
  }

  @Nullable Object get(int index) {
    return switch (type) {
      case INT -> (Object) (int) bits[index];
      case LONG -> (Object) bits[index];
      case DOUBLE -> (Object) Double.longBitsToDouble(bits[index]);
      case STRING, OBJECT -> objects[index];
    };
  }
}
