package dev.stairjoin.core.result;

import dev.stairjoin.core.input.Batch;
import java.util.Iterator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Results, one at a time. */
@FunctionalInterface
public interface TupleCursor {
  /** Returns the next result, valid until the next call, or null from the end on. */
  int @Nullable [] next();

  /**
   * Writes the next results into a batch, from place {@code from} on and as far as it likes.
   * Returns how many, which is 0 only at the end.
   */
  default int fill(Batch batch, int from) {
    int[] tuple = next();
    if (tuple == null) {
      return 0;
    }
    Batch.copy(tuple, 0, batch.cells(), from * tuple.length, tuple.length);
    return 1;
  }

  default TupleCursor filter(Predicate<int[]> predicate) {
    return () -> {
      int[] tuple = next();
      while (tuple != null && !predicate.test(tuple)) {
        tuple = next();
      }
      return tuple;
    };
  }

  /** Returns the results of each cursor in turn, asking for a cursor only when it is needed. */
  static TupleCursor concat(Iterator<TupleCursor> cursors) {
    return new TupleCursor() {
      private TupleCursor current = () -> null;

      @Override
      public int @Nullable [] next() {
        int[] tuple = current.next();
        while (tuple == null && cursors.hasNext()) {
          current = () -> null; // Its memory is free before the next one takes any.
          current = cursors.next();
          tuple = current.next();
        }
        return tuple;
      }

      @Override
      public int fill(Batch batch, int from) {
        int count = current.fill(batch, from);
        while (count == 0 && cursors.hasNext()) {
          current = () -> null; // Frees one page before the next is built.
          current = cursors.next();
          count = current.fill(batch, from);
        }
        return count;
      }
    };
  }
}
