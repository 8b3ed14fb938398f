package dev.stairjoin.bench.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Objects;

/**
 * A digest of a result, equal for any two right answers to a query. Scores must match to the bit.
 */
public record Answer(long rows, long orderHash, long rowsHash) {

  /** What a query promises about the order of its rows. */
  public enum Order {
    NONE,
    /**
     * By the last column. Ties come in any order, and of those at the cut only the score counts.
     */
    BY_SCORE,
    TOTAL
  }

  /** Fetches every value of the first {@code mostRows} rows. */
  static Answer read(ResultSet result, Order order, long mostRows) throws SQLException {
    int[] types = new int[result.getMetaData().getColumnCount()];
    for (int i = 0; i < types.length; i++) {
      types[i] = result.getMetaData().getColumnType(i + 1);
    }
    long rows = 0;
    long sequence = 0;
    long all = 0;
    long aboveLastScore = 0;
    long lastScore = 0;
    for (; rows < mostRows && result.next(); rows++) {
      long row = 0;
      long value = 0;
      for (int i = 0; i < types.length; i++) {
        value = value(result, i + 1, types[i]);
        row = mix(row, value);
      }
      if (value != lastScore) {
        aboveLastScore = all;
        lastScore = value;
      }
      all += row;
      sequence = mix(sequence, order == Order.TOTAL ? row : value);
    }
    return switch (order) {
      case NONE -> new Answer(rows, 0, all);
      case BY_SCORE -> new Answer(rows, sequence, aboveLastScore);
      case TOTAL -> new Answer(rows, sequence, all);
    };
  }

  private static long value(ResultSet result, int column, int type) throws SQLException {
    long value =
        switch (type) {
          case Types.INTEGER -> result.getInt(column);
          case Types.BIGINT -> result.getLong(column);
          case Types.DOUBLE -> Double.doubleToLongBits(result.getDouble(column));
          default -> Objects.hashCode(result.getString(column));
        };
    return value == 0 && result.wasNull() ? Long.MAX_VALUE : value;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ mixed >>> 29;
  }
}
