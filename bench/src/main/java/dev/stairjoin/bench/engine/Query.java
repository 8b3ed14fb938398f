package dev.stairjoin.bench.engine;

import dev.stairjoin.bench.engine.Answer.Order;
import java.math.BigDecimal;
import java.util.function.IntFunction;

/**
 * A query whose one literal changes from each run to the next.
 *
 * @param sql the text, with {@code ?} in the literal's place
 * @param literal the literal of each run
 * @param prepared whether the literal is bound to a prepared statement, or written into the text
 * @param mostRows the number of rows after which the client stops fetching
 */
public record Query(
    String sql, IntFunction<Number> literal, Order order, boolean prepared, long mostRows) {

  /**
   * The best rows by the last column, named score. The limit wanders around k, by up to a tenth.
   */
  public static Query top(int k, String select) {
    return ranked(select + " ORDER BY score DESC LIMIT ?", around(k));
  }

  public static Query ranked(String sql, IntFunction<Number> literal) {
    return new Query(sql, literal, Order.BY_SCORE, false, Long.MAX_VALUE);
  }

  public static IntFunction<Number> around(int k) {
    int reach = k / 10;
    return run -> k + (run + reach) % (2 * reach + 1) - reach;
  }

  /** A bound that creeps upward too slowly to change the work. */
  public static IntFunction<Number> creeping(String bound) {
    return run -> new BigDecimal(bound).add(BigDecimal.valueOf(run, 8));
  }

  public Query in(Order newOrder) {
    return new Query(sql, literal, newOrder, prepared, mostRows);
  }

  public Query asPrepared() {
    return new Query(sql, literal, order, true, mostRows);
  }

  public Query fetching(long rows) {
    return new Query(sql, literal, order, prepared, rows);
  }

  public String text(int run) {
    return sql.replace("?", literal.apply(run).toString());
  }
}
