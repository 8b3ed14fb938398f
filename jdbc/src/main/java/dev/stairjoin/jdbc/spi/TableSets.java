package dev.stairjoin.jdbc.spi;

import org.jspecify.annotations.Nullable;

/**
 * Opens sources that are neither data files nor folders, found by {@link java.util.ServiceLoader}.
 * Each connection asks about each of its sources, so a provider must decline quickly.
 */
public interface TableSets {
  /**
   * Returns the tables that a source in the URL stands for, or null if it is of another kind.
   *
   * @throws dev.stairjoin.core.StairjoinException if it is of this kind but cannot be opened
   */
  @Nullable TableSet open(String source);
}
