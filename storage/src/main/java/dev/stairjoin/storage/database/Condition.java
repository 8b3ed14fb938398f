package dev.stairjoin.storage.database;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter for a database to apply. The reader applies it again, so the database may pass more rows
 * than the filter does, but never fewer.
 */
public sealed interface Condition {
  /** Passes every row. */
  Condition ANY = new Junction(true, List.of());

  /** The comparisons. */
  enum Operator {
    EQUAL("="),
    UNEQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    final String sql;

    Operator(String sql) {
      this.sql = sql;
    }
  }

  /** A column against a value in the form of its {@link ValueType}. */
  record Comparison(int column, Operator operator, @Nullable Object value) implements Condition {}

  /** IS NULL, or IS NOT NULL. */
  record NullTest(int column, boolean isNull) implements Condition {}

  /** AND if {@code all}, else OR. */
  record Junction(boolean all, List<Condition> parts) implements Condition {}
}
