package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Recoder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Conditions that need no generated code, or that save it work by using dictionary codes. */
public final class Conditions {
  private Conditions() {}

  public static Evaluator of(Predicate<int[]> predicate) {
    return new Evaluator() {
      @Override
      public Object value(int[] tuple) {
        return predicate.test(tuple);
      }
    };
  }

  /**
   * Replaces by -1 those of some rows that fail a condition when put into a tuple as the given
   * input. Rows that are -1 already are not tested.
   */
  public static void strike(
      Evaluator condition, int[] tuple, int input, int[] rows, int from, int to) {
    int capacity = Math.min(to - from, 4096);
    int width = tuple.length;
    Batch batch = new Batch(width, capacity);
    int[] cells = batch.cells();
    for (int i = 0; i < capacity; i++) {
      Batch.copy(tuple, 0, cells, i * width, width);
    }
    int[] places = new int[capacity];
    boolean[] passes = new boolean[capacity];
    for (int start = from; start < to; start += capacity) {
      int size = 0;
      for (int i = start; i < Math.min(to, start + capacity); i++) {
        places[size] = i;
        cells[size * width + input] = rows[i];
        size += ~rows[i] >>> 31;
      }
      batch.resize(size);
      condition.tests(batch, passes);
      for (int i = 0; i < size; i++) {
        rows[places[i]] |= passes[i] ? 0 : -1;
      }
    }
  }

  /** Returns {@code a = b} for two columns of text, without decoding either. */
  public static Evaluator equalText(Column a, int inputOfA, Column b, int inputOfB) {
    Recoder recoder = Recoder.between(a, b);
    return new Evaluator() {
      @Override
      public @Nullable Object value(int[] tuple) {
        int x = tuple[inputOfA];
        int y = tuple[inputOfB];
        return (a.isNull(x) || b.isNull(y)) ? null : recoder.recode(a.code(x)) == b.code(y);
      }

      @Override
      public void tests(Batch batch, boolean[] out) {
        if (a.hasNulls() || b.hasNulls()) {
          super.tests(batch, out);
          return;
        }
        long[] left = codes(a, inputOfA, batch);
        long[] right = codes(b, inputOfB, batch);
        for (int i = 0; i < left.length; i++) {
          out[i] = recoder.recode(left[i]) == right[i];
        }
      }
    };
  }

  /** Returns a condition on one column of text that decodes a batch's repeated values only once. */
  public static Evaluator byValue(Evaluator condition, Column column, int input) {
    return new Evaluator() {
      private static final int REMEMBERED = 512;

      @Override
      public @Nullable Object value(int[] tuple) {
        return condition.value(tuple);
      }

      @Override
      public void tests(Batch batch, boolean[] out) {
        long[] codes = codes(column, input, batch);
        long[] seen = new long[REMEMBERED];
        boolean[] truths = new boolean[REMEMBERED];
        int[] tuple = new int[batch.width()];
        boolean nullable = column.hasNulls();
        for (int i = 0; i < codes.length; i++) {
          // Counts from 1, which stands for NULL, so that 0 is an empty slot.
          long value =
              nullable && column.isNull(batch.cells()[i * tuple.length + input]) ? 1 : codes[i] + 2;
          int slot = (int) value & (REMEMBERED - 1);
          if (seen[slot] != value) {
            seen[slot] = value;
            truths[slot] = condition.test(batch.get(i, tuple));
          }
          out[i] = truths[slot];
        }
      }
    };
  }

  private static long[] codes(Column column, int input, Batch batch) {
    long[] codes = new long[batch.size()];
    column.codes(batch.rows(input), 0, codes.length, codes);
    return codes;
  }
}
