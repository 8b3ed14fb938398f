package dev.stairjoin.bench.measure;

import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query is compared with.
 *
 * @param target the least that its time divided by ours should be
 * @param before statements to run before it is timed
 * @param after statements that undo them
 * @param query another query to run in place of the case's
 */
public record Rival(
    String name,
    double target,
    Engine engine,
    List<String> before,
    List<String> after,
    @Nullable Query query) {

  /** We may be 10% slower. */
  static final Rival NO_REWRITE =
      new Rival(
          "rewrite=false",
          1 / 1.1,
          Engine.STAIRJOIN,
          List.of("SET rewrite = false"),
          List.of("SET rewrite = true"),
          null);

  static final Rival CALCITE = new Rival("Calcite", 0, Engine.CALCITE, List.of(), List.of(), null);

  /**
   * Another query on Stairjoin asks another question, and one on a peer the same in other words.
   */
  boolean sharesAnswer() {
    return query == null || engine != Engine.STAIRJOIN;
  }

  public static Rival duckDb(double target) {
    return new Rival("DuckDB", target, Engine.DUCKDB, List.of(), List.of(), null);
  }

  public static Rival postFilter(double target) {
    return new Rival(
        "post-filter",
        target,
        Engine.STAIRJOIN,
        List.of("SET constraints = 'filter'"),
        List.of("SET constraints = 'auto'"),
        null);
  }

  public static Rival plainSql(double target, Query query) {
    return new Rival("plain SQL", target, Engine.STAIRJOIN, List.of(), List.of(), query);
  }
}
