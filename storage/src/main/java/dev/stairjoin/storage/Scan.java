package dev.stairjoin.storage;

import com.google.common.base.Throwables;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Spool;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file into chunks of columns, on all cores. The threads take turns to read a chunk.
 *
 * <p>No text is kept for a column that looks typed. If a late value changes its reading, another
 * pass over the file parses that column of the earlier chunks again.
 */
final class Scan {
  private final DataFile file;
  private final long fileBytes;
  private final Sniffer.Layout layout;
  private final Progress progress;
  private final Spool spool;
  private final Thread caller = Thread.currentThread();
  private final List<Candidates> columns = new ArrayList<>();
  private final List<ParsedChunk> chunks = new ArrayList<>();

  private volatile int expectedRows;

  // The state of a pass, guarded by this.
  private int claimed;
  private int failedChunk = Integer.MAX_VALUE;
  private @Nullable Throwable failure;
  private long position;

  Scan(
      DataFile file,
      long fileBytes,
      Sniffer.Layout layout,
      Predicate<String> wanted,
      Progress progress,
      Spool spool) {
    this.spool = spool;
    this.file = file;
    this.fileBytes = fileBytes;
    this.layout = layout;
    this.progress = progress;
    for (String name : ColumnNames.of(layout.names())) {
      // The first column may show that the last row is a total.
      columns.add(new Candidates(name, layout.options(), columns.isEmpty() || wanted.test(name)));
    }
  }

  Sniffer.Layout layout() {
    return layout;
  }

  List<Candidates> columns() {
    return columns;
  }

  List<ParsedChunk> chunks() {
    return chunks;
  }

  /** Reads the file as often as it takes for every piece to have its column's best reading. */
  void settle() throws IOException {
    while (isStale()) {
      pass();
    }
  }

  /** Returns how many lines of the file precede a chunk. */
  long linesBefore(int chunk) {
    long lines = layout.format().headerLine() - 1L;
    for (ParsedChunk earlier : chunks.subList(0, chunk)) {
      lines += earlier.lines();
    }
    return lines;
  }

  /** Returns whether some fields start with a quote, and others show that nothing is escaped. */
  boolean hasMixedQuotes() {
    boolean quoted = false;
    boolean bare = false;
    for (ParsedChunk chunk : chunks) {
      quoted |= chunk.sawQuotedField();
      bare |= chunk.sawBareQuote();
    }
    return quoted && bare;
  }

  private boolean isStale() {
    for (ParsedChunk chunk : chunks) {
      if (chunk.isStale(columns)) {
        return true;
      }
    }
    return chunks.isEmpty();
  }

  private void pass() throws IOException {
    int known = chunks.size();
    try (Chunks source = new Chunks(file.path(), layout.options().encoding())) {
      source.skipLines(layout.format().headerLine() - 1);
      claimed = 0;
      // The first chunk runs alone: it settles most readings, and a small file needs no threads.
      if (parseNext(source, new byte[Chunks.CHUNK_BYTES]) && source.hasNext()) {
        Parallel.each(Parallel.CORES, thread -> parseRest(source));
      }
    }
    if (failure instanceof BadLine bad) {
      throw bad.after(linesBefore(failedChunk));
    } else if (failure != null) {
      Throwables.throwIfInstanceOf(failure, IOException.class);
      Throwables.throwIfUnchecked(failure);
    } else if (known > 0 && claimed != known) {
      throw new IOException(CsvLoader.CHANGED);
    }
  }

  private void parseRest(Chunks source) {
    byte[] buffer = new byte[Chunks.CHUNK_BYTES];
    boolean more = true;
    while (more) {
      more = parseNext(source, buffer);
    }
  }

  /** Returns false at the end of the file, and once any thread has failed. */
  private boolean parseNext(Chunks source, byte[] buffer) {
    int index = Integer.MAX_VALUE - 1;
    try {
      ByteBuffer bytes;
      ParsedChunk chunk;
      long done;
      synchronized (this) {
        if (failure != null || !source.hasNext()) {
          return false;
        }
        index = claimed++;
        if (index == chunks.size()) {
          chunks.add(new ParsedChunk(columns.size(), expectedRows, spool));
        }
        chunk = chunks.get(index);
        bytes = read(source, index, buffer);
        done = position;
      }
      chunk.update(bytes, layout, columns, index == 0);
      expectedRows = chunk.rows() + chunk.rows() / 32;
      if (done > 0 && done < fileBytes && Thread.currentThread().equals(caller)) {
        progress.update("Loading " + file.tableName(), done, fileBytes);
      }
      return true;
    } catch (IOException | RuntimeException | Error e) {
      fail(index, e);
      return false;
    }
  }

  private ByteBuffer read(Chunks source, int index, byte[] buffer) throws IOException {
    if (caller.isInterrupted()) {
      throw new InterruptedIOException("the load was cancelled");
    }
    ByteBuffer bytes = source.next(layout.format(), buffer);
    if (index > 0) {
      position = Math.max(position, source.position());
    }
    return bytes;
  }

  /** Keeps the failure that comes first in the file, whichever thread meets it first. */
  private synchronized void fail(int index, Throwable e) {
    if (index < failedChunk) {
      failedChunk = index;
      failure = e;
    }
  }
}
