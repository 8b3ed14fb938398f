package dev.stairjoin.core.column;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import dev.stairjoin.core.disk.Appender;
import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratches;
import java.util.List;

/**
 * A table in a file: each column in the table's own order and, if it has a score, again by falling
 * score. Scans and ranked joins then both read in sequence, and see what they would on the heap.
 */
public final class TableFile {
  private TableFile() {}

  /**
   * Appends a table's columns to a file, and their description to a layout.
   *
   * @param score the numeric column to sort by, or -1
   * @param poll is run before each column, and may throw to cancel
   */
  public static void write(
      Table table, int score, Appender file, ByteArrayDataOutput layout, Runnable poll) {
    ColumnWriter writer = new ColumnWriter(file, layout);
    layout.writeInt(table.size());
    layout.writeInt(table.columns().size());
    layout.writeInt(score);
    for (Column column : table.columns()) {
      poll.run();
      writer.write(column, true);
    }
    if (score < 0) {
      return;
    }
    try (Scratches order = new Scratches()) {
      ExternalSort sort = new ExternalSort(table.column(score), true, false, order, poll);
      for (Column column : table.columns()) {
        if (column.isAbsent()) {
          continue;
        }
        poll.run();
        Column numbers = ColumnWriter.numbers(column);
        try (Scratches runs = new Scratches()) {
          writer.writeNumbers(sort.merged(numbers, runs), numbers.stats());
        }
      }
      writer.writeNumbers(sort.rows(), Column.rowNumbers(table.size()).stats());
    }
  }

  /** Maps a table. Its score column has a {@link Column#storedOrder}. */
  public static Table read(Region file, ByteArrayDataInput layout) {
    ColumnReader reader = new ColumnReader(file, layout);
    int size = layout.readInt();
    Column[] columns = new Column[layout.readInt()];
    int score = layout.readInt();
    for (int c = 0; c < columns.length; c++) {
      columns[c] = reader.read();
    }
    if (score >= 0) {
      Column[] sorted = new Column[columns.length];
      for (int c = 0; c < columns.length; c++) {
        Column numbers = columns[c].isAbsent() ? columns[c] : reader.readNumbers();
        sorted[c] = columns[c] instanceof CodedColumn coded ? coded.with(numbers) : numbers;
      }
      StoredOrder order = new StoredOrder(reader.readNumbers());
      columns[score] = ((MappedColumn) columns[score]).with(order);
      for (int c = 0; c < columns.length; c++) {
        order.put(columns[c], sorted[c]);
      }
    }
    return new Table(List.of(columns), size);
  }
}
