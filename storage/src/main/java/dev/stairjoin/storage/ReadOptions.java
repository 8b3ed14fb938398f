package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file format, with what the user said about one file. Options that are equal, or that print
 * alike, give equal tables.
 */
public interface ReadOptions {
  /**
   * Reads the whole file, and holds its columns where the spool decides.
   *
   * @throws dev.stairjoin.core.StairjoinException if it cannot be read, or is malformed
   */
  LoadedTable load(DataFile file, Progress progress, Spool spool);

  /**
   * Returns options for a first look at a large file. The table has all its fields, but columns
   * that are costly may be {@linkplain dev.stairjoin.core.column.Column#absent absent}.
   *
   * @param likely the names of the columns that will probably be used, or null for all
   */
  default ReadOptions skimming(@Nullable Set<String> likely) {
    return this;
  }

  /** Returns options that load at least the columns in these places. */
  default ReadOptions only(List<Integer> columns) {
    return this;
  }
}
