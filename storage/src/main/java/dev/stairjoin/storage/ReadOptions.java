package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;
import java.util.List;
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
   * Returns options that load only the columns in these places, or null if the format has to be
   * read whole. The table still has all its fields, and the other columns are {@linkplain
   * dev.stairjoin.core.column.Column#absent absent}.
   */
  default @Nullable ReadOptions only(List<Integer> columns) {
    return null;
  }
}
