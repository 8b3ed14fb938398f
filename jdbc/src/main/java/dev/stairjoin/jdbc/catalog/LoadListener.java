package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.storage.Progress;

/** Hears of the files that a statement loads, perhaps from several threads. */
public interface LoadListener extends Progress {
  /** Lets go of whatever holds the old rows of a file, so that two copies never fill the heap. */
  void beforeReload();

  void warn(String message);

  /** Throws if the statement has been canceled. */
  void poll();

  /** The {@code memory_limit} by which a file's columns stay on the heap or go to the cache. */
  long memoryLimit();
}
