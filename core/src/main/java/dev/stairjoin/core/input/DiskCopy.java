package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ExternalSort;
import dev.stairjoin.core.column.Ranking;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.disk.Scratches;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mapped table in an order that its file does not store. A short prefix is ranked on the heap, in
 * one pass. Only a query that reads deeper pays for an external sort.
 */
final class DiskCopy implements Prefixes {
  private static final int LONGEST_HEAD = 1 << 17;

  /** The shortest head that a {@link Ranking} takes is a share of the table. */
  private static final int LARGEST_TABLE_WITH_HEAD = 1 << 26;

  private final Table table;
  private final SortedCopy head;
  private final int headRows;
  private final Function<Runnable, ExternalSort> sorter;
  private final @Nullable Column[] copies;
  private @Nullable ExternalSort sort;

  DiskCopy(Table table, Column term, boolean descending, boolean nullsFirst) {
    this.table = table;
    this.head = new SortedCopy(table, new Ranking(term, descending, nullsFirst));
    // A head that reaches the NULLs takes them all.
    this.headRows = term.hasNulls() || table.size() > LARGEST_TABLE_WITH_HEAD ? 0 : LONGEST_HEAD;
    this.sorter = poll -> new ExternalSort(term, descending, nullsFirst, new Scratches(), poll);
    this.copies = new Column[table.columns().size()];
  }

  @Override
  public Table prefix(int rows, BitSet hotColumns, Runnable poll) {
    return rows <= headRows ? head.prefix(rows, hotColumns, poll) : whole(hotColumns, poll);
  }

  private synchronized Table whole(BitSet hotColumns, Runnable poll) {
    if (sort == null) {
      sort = sorter.apply(poll);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < copies.length; i++) {
      if (copies[i] == null && hotColumns.get(i)) {
        poll.run();
        copies[i] = sort.copy(table.column(i), new Scratches());
      }
      Column copy = copies[i];
      columns.add(copy == null ? sort.view(table.column(i)) : copy);
    }
    return new Table(columns, table.size());
  }
}
