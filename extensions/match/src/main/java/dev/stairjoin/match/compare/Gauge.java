package dev.stairjoin.match.compare;

import org.jspecify.annotations.Nullable;

/** One way to compare two rows of a {@link Sheet}. It is symmetric and thread-safe. */
@FunctionalInterface
interface Gauge {
  /** Returns null if either row lacks what is compared. */
  @Nullable Likeness compare(int one, int other);
}
