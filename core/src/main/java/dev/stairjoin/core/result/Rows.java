package dev.stairjoin.core.result;

import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.join.OpenBranch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns results into rows of values. Only here are the output columns read.
 *
 * <p>Results come in no order that memory likes, so they are fetched in batches, a column at a
 * time, which lets the cache misses overlap. Batches start small so as not to delay the first row.
 */
public final class Rows {
  private static final int LARGEST_BATCH = 512;

  private final List<OpenBranch> branches;
  private final TupleCursor results;
  private final int columns;
  private final int[][] tuples = new int[LARGEST_BATCH][];
  private final @Nullable Object[][] batch = new Object[LARGEST_BATCH][];
  private long toSkip;
  private long remaining;
  private int size;
  private int next;

  public Rows(List<OpenBranch> branches, TupleCursor results, long offset, long limit) {
    this.branches = branches;
    this.results = results;
    this.columns = branches.get(0).branch().outputs().size();
    this.toSkip = offset;
    this.remaining = limit;
  }

  /** Returns a new array with the next row, or null from the end on. */
  public @Nullable Object @Nullable [] next() {
    if (next == size) {
      take((int) Math.min(remaining, Math.min(LARGEST_BATCH, 2 * size + 1)));
      evaluate();
    }
    return next < size ? batch[next++] : null;
  }

  private void take(int wanted) {
    next = 0;
    size = 0;
    while (size < wanted) {
      int[] tuple = results.next();
      if (tuple == null) {
        remaining = 0;
        return;
      }
      if (toSkip > 0) {
        toSkip--;
        continue;
      }
      if (tuples[size] == null) {
        tuples[size] = new int[tuple.length];
      }
      System.arraycopy(tuple, 0, tuples[size], 0, tuple.length);
      batch[size++] = new Object[columns];
      remaining--;
    }
  }

  private void evaluate() {
    for (int column = 0; column < columns; column++) {
      @Nullable Evaluator[] evaluators = new Evaluator[branches.size()];
      for (int i = 0; i < size; i++) {
        int[] tuple = tuples[i];
        int id = tuple[tuple.length - 1];
        Evaluator evaluator = evaluators[id];
        if (evaluator == null) {
          evaluator = branches.get(id).output(column);
          evaluators[id] = evaluator;
        }
        batch[i][column] = evaluator.value(tuple);
      }
    }
  }
}
