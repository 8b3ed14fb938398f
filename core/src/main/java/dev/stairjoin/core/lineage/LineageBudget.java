package dev.stairjoin.core.lineage;

import dev.stairjoin.core.StairjoinException;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that one statement's lineages and their solver may take. Safe for many threads. */
public final class LineageBudget {
  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public LineageBudget(long bytes) {
    this.limit = bytes;
  }

  /** Accounts for memory that is about to be allocated, or refuses it. */
  public void charge(long bytes) {
    if (bytes > limit) {
      throw exceeded();
    }
    if (used.addAndGet(bytes) > limit) {
      release(bytes);
      throw exceeded();
    }
  }

  /** Gives back what was charged for memory that is no longer held. */
  public void release(long bytes) {
    used.addAndGet(-bytes);
  }

  public long used() {
    return used.get();
  }

  long limit() {
    return limit;
  }

  private StairjoinException exceeded() {
    return new StairjoinException(
        String.format(
            Locale.ROOT,
            "The lineage of the answers has outgrown memory_limit (%,d bytes). Raise it, or filter"
                + " the query so that it has fewer derivations",
            limit));
  }
}
