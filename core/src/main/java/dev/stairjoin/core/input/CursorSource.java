package dev.stairjoin.core.input;

import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.SortedAccess.Extremes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source that reads a store through cursors, for one execution. Where a term follows a column by
 * which the store can sort, it reads only as far as the join does. Otherwise it reads all, once.
 */
public final class CursorSource implements Source {
  private final RowLayout layout;
  private final SortedAccess store;
  private final RowSpace space;
  private final List<Runnable> closers = new ArrayList<>();
  private final Map<Integer, Optional<Extremes>> extremes = new HashMap<>();
  private @Nullable RankedTable whole;

  public CursorSource(RowLayout layout, SortedAccess store, RowSpace space) {
    this.space = space;
    this.layout = layout;
    this.store = store;
  }

  @Override
  public long rowCount() {
    return whole == null ? store.rowCount() : whole.rowCount();
  }

  @Override
  public ColumnStats range(Expression term) {
    Extremes ends = extremes(term);
    if (ends == null || whole != null) {
      return whole().range(term);
    }
    List<@Nullable Object> values = new ArrayList<>();
    if (ends.min() != null) {
      values.add(ends.min());
      values.add(ends.max());
    }
    if (ends.mayHoldNull()) {
      values.add(null);
    }
    return new RankedTable(layout.sample(term.follows(), values)).range(term);
  }

  @Override
  public RankedInput sortedBy(Expression term, boolean descending, boolean nullsFirst, BitSet hot) {
    ColumnOrder order = new ColumnOrder(term.follows(), descending, nullsFirst);
    Extremes ends = extremes(term);
    if (whole != null || ends == null || !store.sorts(order)) {
      return whole().sortedBy(term, descending, nullsFirst, hot);
    }
    SortedRead read = new SortedRead(layout, store, order, ends, space);
    closers.add(read::close);
    return read;
  }

  @Override
  public Table table() {
    return whole().table();
  }

  @Override
  public Source where(Expression filter) {
    return whole().where(filter);
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
    store.close();
  }

  private @Nullable Extremes extremes(Expression term) {
    return term.follows() < 0
        ? null
        : extremes
            .computeIfAbsent(term.follows(), column -> Optional.ofNullable(store.extremes(column)))
            .orElse(null);
  }

  private RankedTable whole() {
    if (whole == null) {
      try (CursorInput all = new CursorInput(layout, null, store::rows, space)) {
        whole = new RankedTable(all.prefix(RankedInput.UNKNOWN_SIZE));
      }
    }
    return whole;
  }
}
