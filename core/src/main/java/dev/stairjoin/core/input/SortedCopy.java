package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Ranking;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in the order of one ranking, built only as far as queries have read it.
 *
 * <p>Columns that a join reads for every row are copied into rank order, so that it reads them
 * sequentially. The others are looked up through the ranking, for the rows returned alone.
 */
final class SortedCopy implements Prefixes {
  private final Table table;
  private final Ranking ranking;
  private final @Nullable Column[] copies;

  SortedCopy(Table table, Ranking ranking) {
    this.table = table;
    this.ranking = ranking;
    this.copies = new Column[table.columns().size()];
  }

  @Override
  public synchronized Table prefix(int rows, BitSet hotColumns, Runnable poll) {
    int[] order = ranking.first(rows);
    List<Column> columns = new ArrayList<>(copies.length);
    for (int i = 0; i < copies.length; i++) {
      Column column = copies[i];
      if (column == null || column.size() < rows) {
        if (hotColumns.get(i)) {
          poll.run();
          column = table.column(i).gather(order, rows);
          copies[i] = column;
        } else {
          column = table.column(i).view(order, rows);
        }
      }
      columns.add(column);
    }
    return new Table(columns, rows);
  }
}
