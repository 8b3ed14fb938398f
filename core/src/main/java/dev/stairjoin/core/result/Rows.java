package dev.stairjoin.core.result;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Trace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns results into rows of values. Only here are the output columns read.
 *
 * <p>Results come in no order that memory likes, so they are fetched in batches, a column at a
 * time. Batches start small so as not to delay the first row. Once they are large, another core
 * fetches the next while the client reads this one.
 */
public final class Rows implements Row {
  /**
   * A top-k has found all its rows before the first. Otherwise the second may be a long way off.
   */
  private static final int FIRST_OF_TOP_K = 128;

  private static final int LARGEST_BATCH = 1 << 14;

  private final List<OpenBranch> branches;
  private final TupleCursor results;
  private final int width;
  private final int columns;
  private long toSkip;
  private long remaining;
  private int batchSize;

  private Values[] values = {};
  private int size;
  private int index;
  private @Nullable Supplier<Fetched> ahead;

  @SuppressWarnings("ArrayRecordComponent")
  private record Fetched(Values[] values, int size) {}

  public Rows(List<OpenBranch> branches, TupleCursor results, long offset, long limit) {
    this.branches = branches;
    this.results = results;
    this.width = branches.get(0).newTuple().length;
    this.columns = branches.get(0).branch().outputs().size();
    this.toSkip = offset;
    this.remaining = limit;
    this.batchSize = limit == Long.MAX_VALUE ? 1 : FIRST_OF_TOP_K;
  }

  /** Moves to the next row, or returns false from the end on. */
  public boolean advance() {
    return ++index < size || load();
  }

  /** Moves to the next row and returns it in a new array, or null from the end on. */
  public @Nullable Object @Nullable [] next() {
    return advance() ? toArray() : null;
  }

  /** Appends this row and the others already fetched, and moves to the last of them. */
  public void drainTo(ColumnBuilder[] builders) {
    for (int column = 0; column < columns; column++) {
      values[column].appendTo(builders[column], index);
    }
    index = size - 1;
  }

  @Override
  public int width() {
    return columns;
  }

  @Override
  public @Nullable Object get(int column) {
    return values[column].get(index);
  }

  @Override
  public ColumnType unboxedType(int column) {
    return values[column].type();
  }

  @Override
  public long bits(int column) {
    return values[column].bits(index);
  }

  /** Waits for any rows that are being fetched ahead, so that what they read can be freed. */
  @SuppressWarnings("ReturnValueIgnored")
  public void stop() {
    try {
      if (ahead != null) {
        ahead.get();
      }
    } catch (RuntimeException expected) {
      // No one has asked for those rows.
    }
    ahead = null;
  }

  private boolean load() {
    Supplier<Fetched> current = ahead == null ? fetcher(take()) : ahead;
    ahead = batchSize == LARGEST_BATCH && remaining > 0 ? Parallel.start(fetcher(take())) : null;
    Fetched fetched = current.get();
    values = fetched.values;
    size = fetched.size;
    index = 0;
    return size > 0;
  }

  private Batch take() {
    for (; toSkip > 0 && remaining > 0; toSkip--) {
      remaining = results.next() == null ? 0 : remaining;
    }
    int wanted = (int) Math.min(remaining, batchSize);
    batchSize = Math.min(LARGEST_BATCH, 2 * batchSize);
    Batch batch = new Batch(width, wanted);
    batch.resize(wanted);
    int count = 0;
    while (count < wanted && remaining > 0) {
      int more = results.fill(batch, count);
      count += more;
      remaining = more == 0 ? 0 : remaining - more;
    }
    batch.resize(count);
    Trace trace = branches.get(0).execution().profile().trace();
    if (trace != null) {
      trace.returned(batch);
      if (remaining == 0) {
        trace.finish(count == wanted);
      }
    }
    return batch;
  }

  /** Binds the outputs now, so that fetching shares nothing mutable with the join. */
  private Supplier<Fetched> fetcher(Batch batch) {
    BitSet ids = new BitSet();
    ids.set(0, branches.size() == 1 && batch.size() > 0);
    if (branches.size() > 1) {
      Arrays.stream(batch.rows(width - 1)).forEach(ids::set);
    }
    Evaluator[][] outputs = new Evaluator[ids.isEmpty() ? 0 : columns][branches.size()];
    for (int column = 0; column < outputs.length; column++) {
      for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
        outputs[column][id] = branches.get(id).output(column);
      }
    }
    return () -> {
      Values[] fetched = new Values[outputs.length];
      for (int column = 0; column < fetched.length; column++) {
        ColumnType type = branches.get(ids.nextSetBit(0)).branch().outputs().get(column).type();
        fetched[column] = new Values(batch, ids.cardinality() == 1, outputs[column], type);
      }
      return new Fetched(fetched, batch.size());
    };
  }
}
