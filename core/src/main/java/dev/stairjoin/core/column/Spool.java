package dev.stairjoin.core.column;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pieces of a table while it is loaded: on the heap up to a budget, and past that in a
 * temporary file. If any piece went there, the finished columns are memory-mapped. Thread-safe.
 */
public final class Spool implements AutoCloseable {
  private final long budget;
  private final Runnable poll;
  private final Scratches columns = new Scratches();
  private long held;
  private @Nullable Scratch overflow;

  /** {@code poll} is run now and then during long work, and may throw to cancel it. */
  public Spool(long budget, Runnable poll) {
    this.poll = poll;
    this.budget = budget;
  }

  /** Returns a spool that keeps everything on the heap, and need not be closed. */
  public static Spool unbounded() {
    return new Spool(Long.MAX_VALUE, () -> {});
  }

  /** Returns what to hold in place of a piece from a {@link ColumnBuilder}, for {@link #concat}. */
  public synchronized Column keep(Column piece) {
    held += piece.bytes();
    if (held <= budget) {
      return piece;
    }
    if (overflow == null) {
      overflow = new Scratches().open();
    }
    ByteArrayDataOutput layout = ByteStreams.newDataOutput();
    new ColumnWriter(overflow, layout).write(piece, false);
    return new ColumnReader(overflow.region(), ByteStreams.newDataInput(layout.toByteArray()))
        .read();
  }

  /** As {@link Column#concat}. The result outlives the spool. */
  public Column concat(ColumnType type, List<Column> pieces) {
    if (!hasOverflowed()) {
      return Column.concat(type, pieces);
    }
    Column packed =
        type == ColumnType.OBJECT
            ? DecimalColumn.concat(pieces, numbers -> concat(ColumnType.LONG, numbers))
            : null;
    if (packed != null) {
      return packed;
    }
    boolean wide =
        type == ColumnType.DOUBLE
            || (type == ColumnType.LONG
                && pieces.stream().anyMatch(piece -> ColumnWriter.isWide(type, piece.stats())));
    DiskColumnBuilder whole = new DiskColumnBuilder(type, wide, columns);
    for (Column piece : pieces) {
      poll.run();
      whole.append(piece);
    }
    return whole.build();
  }

  public synchronized boolean hasOverflowed() {
    return overflow != null;
  }

  /** Frees the finished columns, which nothing may read from now on. */
  public void discardColumns() {
    columns.close();
  }

  /** Frees the pieces. */
  @Override
  public synchronized void close() {
    if (overflow != null) {
      overflow.close();
    }
  }
}
