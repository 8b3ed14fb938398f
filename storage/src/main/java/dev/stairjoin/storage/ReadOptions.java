package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;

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
}
