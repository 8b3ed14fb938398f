package dev.stairjoin.core.disk;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Temporary files that end together. Those of a table are never closed: they go when the last query
 * lets go of its columns, and the collector unmaps them.
 */
public final class Scratches implements AutoCloseable {
  private final Set<Scratch> open = ConcurrentHashMap.newKeySet();

  public Scratch open() {
    Scratch scratch = new Scratch(open::remove);
    open.add(scratch);
    return scratch;
  }

  /** How many files are open. */
  public int count() {
    return open.size();
  }

  @Override
  public void close() {
    for (Scratch scratch : open) {
      scratch.close();
    }
  }
}
