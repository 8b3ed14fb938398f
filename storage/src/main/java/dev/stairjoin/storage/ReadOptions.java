package dev.stairjoin.storage;

/** A file format, with what the user said about one file. Equal options give equal tables. */
public interface ReadOptions {
  /**
   * Reads the whole file.
   *
   * @throws dev.stairjoin.core.StairjoinException if it cannot be read, or is malformed
   */
  LoadedTable load(DataFile file, Progress progress);
}
