package dev.stairjoin.core.result;

import java.util.Iterator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Results, one at a time. */
@FunctionalInterface
public interface TupleCursor {
  /** Returns the next result, valid until the next call, or null from the end on. */
  int @Nullable [] next();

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
          current = cursors.next();
          tuple = current.next();
        }
        return tuple;
      }
    };
  }
}
