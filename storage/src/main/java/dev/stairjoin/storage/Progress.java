package dev.stairjoin.storage;

/** Hears how far a load has come, on the thread that asked for the load. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (table, doneBytes, totalBytes) -> {};

  /** Only the last call of a successful load has {@code doneBytes == totalBytes}. */
  void update(String table, long doneBytes, long totalBytes);
}
