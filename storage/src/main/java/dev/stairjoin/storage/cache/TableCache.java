package dev.stairjoin.storage.cache;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Spool;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.PartFiles;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads a file from its copy if it has a current one. Otherwise it reads the file: into the heap if
 * the columns fit a budget, or else into a new copy.
 */
public final class TableCache {
  /** A source smaller than this is not worth a look in the cache. */
  private static final long SMALLEST_SOURCE = 1 << 20;

  /** Columns of this size stay on the heap whatever {@code memory_limit} says. */
  private static final long LEAST_BUDGET = 8 << 20;

  private final CacheFolder folder;
  private final long budget;

  /**
   * A table, and whether it can still be read. One whose copy has proved damaged or stale must be
   * loaded again.
   */
  public record Loaded(LoadedTable contents, BooleanSupplier intact) {}

  /** {@code budget} is the heap that a table's columns may take. */
  public TableCache(CacheFolder folder, long budget) {
    this.folder = folder;
    this.budget = budget;
  }

  /**
   * Returns the user's cache. A load briefly needs twice its columns, and the tables of a query
   * share the heap with its indexes, so one table gets a quarter of the limit or of the free heap.
   */
  public static TableCache within(long memoryLimit) {
    Runtime jvm = Runtime.getRuntime();
    long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    return new TableCache(
        CacheFolder.standard(), Math.max(LEAST_BUDGET, Math.min(memoryLimit, free) / 4));
  }

  /** Whether a file is large enough to be loaded through a cache. */
  public static boolean suits(DataFile file) {
    return bytes(file) >= SMALLEST_SOURCE;
  }

  /** Whether a file is small enough that its columns are likely to stay on the heap. */
  public boolean holds(DataFile file) {
    return bytes(file) <= budget;
  }

  private static long bytes(DataFile file) {
    long bytes = 0;
    try {
      for (Path part : PartFiles.of(file.path())) {
        bytes += Files.size(part);
      }
    } catch (IOException e) {
      return 0; // The reader says what is wrong.
    }
    return bytes;
  }

  /** Returns a file's table. {@code poll} is run now and then, and may throw to cancel. */
  public Loaded load(DataFile file, Progress progress, Runnable poll) {
    return load(file.path(), key(file), poll, spool -> file.options().load(file, progress, spool));
  }

  /** Returns a file's table if it has a current copy, and reads nothing otherwise. */
  public @Nullable Loaded find(DataFile file) {
    try {
      Path real = file.path().toRealPath();
      return open(folder.place(real, key(file)), file.path(), Stamp.of(real));
    } catch (IOException e) {
      return null;
    }
  }

  /** The name decides the separator and the compression, and may be that of a link. */
  private static String key(DataFile file) {
    return file.path().getFileName() + " " + file.options();
  }

  /**
   * Returns the table of a file or of a folder of parts.
   *
   * @param options all else that decides what the reader returns
   * @param reader reads the source, and passes each piece of each column through the spool
   */
  Loaded load(Path source, String options, Runnable poll, Function<Spool, LoadedTable> reader) {
    Path real;
    Stamp stamp;
    try {
      real = source.toRealPath();
      stamp = Stamp.of(real);
    } catch (IOException e) {
      // The reader says what is wrong.
      return new Loaded(reader.apply(Spool.unbounded()), () -> true);
    }
    Path place = folder.place(real, options);
    Loaded cached = open(place, source, stamp);
    if (cached != null) {
      return cached;
    }
    stamp.settle();
    Spool spool = new Spool(budget, poll);
    try {
      LoadedTable table;
      try (spool) {
        table = reader.apply(spool);
      }
      if (!spool.hasOverflowed()) {
        return new Loaded(table, () -> true);
      }
      if (hasChanged(source, stamp)) {
        throw new StairjoinException("Cannot read " + source + ": it changed while it was read");
      }
      try {
        folder.publish(place, file -> CopyFile.write(file, real, stamp, table, poll));
      } catch (IOException e) {
        return uncached(table, source, Failures.reason(e));
      }
      cached = open(place, source, stamp);
      if (cached == null) {
        return uncached(table, source, "another process removed it");
      }
      spool.discardColumns();
      return cached;
    } catch (RuntimeException | Error e) {
      spool.discardColumns();
      throw e;
    }
  }

  private static boolean hasChanged(Path source, Stamp stamp) {
    try {
      return !Stamp.of(source.toRealPath()).equals(stamp);
    } catch (IOException e) {
      return true;
    }
  }

  /** Returns null unless the place holds a whole copy of the source as it is now. */
  private @Nullable Loaded open(Path place, Path source, Stamp stamp) {
    try {
      if (!Files.exists(place) || !folder.isPrivate()) {
        return null;
      }
      CopyFile copy = new CopyFile(place);
      if (!copy.isOf(stamp)) {
        Files.deleteIfExists(place);
        return null;
      }
      Files.setLastModifiedTime(place, FileTime.from(Instant.now()));
      return new Loaded(copy.read(), () -> copy.isIntact() && !hasChanged(source, stamp));
    } catch (IOException | CopyFile.Damage e) {
      return null;
    }
  }

  /** The table's own temporary files serve as long as it lives. */
  private Loaded uncached(LoadedTable table, Path source, String fault) {
    List<String> warnings = new ArrayList<>(table.warnings());
    warnings.add(
        "%s: no copy is kept in %s (%s), so the next run reads the file again"
            .formatted(source, folder.path(), fault));
    return new Loaded(new LoadedTable(table.fields(), table.table(), warnings), () -> true);
  }
}
