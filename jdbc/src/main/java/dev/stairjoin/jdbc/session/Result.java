package dev.stairjoin.jdbc.session;

import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** What a command returns. */
public sealed interface Result {
  /** Rows of Calcite's internal values, computed as they are read. */
  record Rows(RelDataType rowType, Enumerable<@Nullable Object[]> rows) implements Result {}

  /** How many rows were written. */
  record Count(long count) implements Result {}
}
