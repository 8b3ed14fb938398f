package dev.stairjoin.jdbc.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work of a {@link TableFunction} in one execution. Calls go by {@link Call#name}. */
public interface Job {
  /** Computes a call's rows, in Calcite's internal representation. It is asked at most once. */
  List<@Nullable Object[]> rows(String call);

  /** Returns the lines that EXPLAIN adds. No rows are asked for. */
  String explain();

  /**
   * Returns the lines that EXPLAIN ANALYZE adds, after the execution.
   *
   * @param joins the calls in each join that has several, with one entry for each use
   */
  String report(List<List<String>> joins);
}
