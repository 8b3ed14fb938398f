package dev.stairjoin.core.input;

import org.jspecify.annotations.Nullable;

/** Rows that can be read once, one at a time. */
@FunctionalInterface
public interface RowCursor extends AutoCloseable {
  /** Returns the next row, or null at the end. */
  @Nullable Object @Nullable [] next();

  /** Frees what the cursor holds. It may be called twice. */
  @Override
  default void close() {}
}
