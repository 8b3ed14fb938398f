package dev.stairjoin.storage;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Spool;
import dev.stairjoin.storage.Sniffer.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.function.Predicate;

/**
 * Loads a delimited text file into typed columns.
 *
 * <p>{@link Sniffer} finds the layout, {@link Scan} parses {@link Chunks} on all cores, {@link
 * Inference} decides what is still ambiguous, and {@link Assembly} joins the pieces.
 */
public final class CsvLoader {
  static final String CHANGED = "the file changed while it was read";

  private CsvLoader() {}

  /**
   * Reads the whole file.
   *
   * @throws StairjoinException if it cannot be read, or is malformed or ambiguous
   */
  public static LoadedTable load(DataFile file, Progress progress) {
    return load(file, name -> true, progress, Spool.unbounded());
  }

  /** Holds the columns where the spool decides. A column of text that is not wanted is absent. */
  static LoadedTable load(DataFile file, Predicate<String> wanted, Progress progress, Spool spool) {
    try {
      BasicFileAttributes before = Files.readAttributes(file.path(), BasicFileAttributes.class);
      if (!before.isRegularFile()) {
        throw new IOException("it is not a regular file");
      }
      CsvOptions options = (CsvOptions) file.options();
      Layout layout;
      try (Chunks chunks = new Chunks(file.path(), options.encoding())) {
        layout = new Sniffer(chunks.head(), options).sniff(DataFiles.usualSeparator(file.path()));
      }
      List<String> names = ColumnNames.of(layout.names());
      for (String typed : options.types().keySet()) {
        if (names.stream().noneMatch(typed::equalsIgnoreCase)) {
          throw new BadLine(
              layout.format().headerLine(), "types names '" + typed + "', which is not a column");
        }
      }
      Scan scan = scan(file, before.size(), layout, wanted, progress, spool);
      Inference.decide(scan, names);
      scan.settle();
      // Columns from different passes line up only if each pass saw the same file.
      if (!Files.getLastModifiedTime(file.path()).equals(before.lastModifiedTime())) {
        throw new IOException(CHANGED);
      }
      LoadedTable table = Assembly.table(scan, names, spool);
      progress.update("Loading " + file.tableName(), before.size(), before.size());
      return new LoadedTable(table.fields(), table.table(), Strays.warnings(file, options, table));
    } catch (BadLine e) {
      throw new StairjoinException(file.path() + ", line " + e.line() + ": " + e.reason(), e);
    } catch (IOException e) {
      throw DataFiles.unreadable(file.path(), e);
    }
  }

  /**
   * Tab-separated files come in two kinds: spreadsheets quote as in CSV, and most programs never
   * quote. Quotes count only if the whole file keeps to their rules.
   */
  private static Scan scan(
      DataFile file,
      long bytes,
      Layout layout,
      Predicate<String> wanted,
      Progress progress,
      Spool spool)
      throws IOException {
    Scan quoted = new Scan(file, bytes, layout, wanted, progress, spool);
    BadLine fault = null;
    try {
      quoted.settle();
      if (!quoted.hasMixedQuotes()) {
        return quoted;
      }
    } catch (BadLine e) {
      if (!layout.quotesInDoubt()) {
        throw e;
      }
      fault = e;
    }
    Scan plain = new Scan(file, bytes, layout.withoutQuotes(), wanted, progress, spool);
    try {
      plain.settle();
      return plain;
    } catch (BadLine e) {
      if (fault == null) {
        return quoted;
      }
      // The attempt that got further is the likelier kind.
      throw e.line() > fault.line() ? e : fault;
    }
  }
}
