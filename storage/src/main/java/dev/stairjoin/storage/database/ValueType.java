package dev.stairjoin.storage.database;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a database's values are held here. Dates are days since 1970, and times and timestamps are
 * milliseconds, as in the engine's own columns.
 */
public enum ValueType {
  BOOLEAN,
  INTEGER,
  BIGINT,
  REAL,
  DOUBLE,
  DECIMAL,
  /** A decimal of no fixed scale or of over 38 digits, held as a double. */
  WIDE_DECIMAL,
  DATE,
  TIME,
  TIMESTAMP,
  /** A timestamp with a time zone, held as one in UTC. */
  INSTANT,
  TEXT,
  /** Any other type, held as the text that the driver gives for it. */
  OTHER;

  /** Whether the database sorts these values as we do. Text has a collation there. */
  boolean isOrdered() {
    return this != BOOLEAN && this != TEXT && this != OTHER;
  }

  /**
   * Reads a field of the current row.
   *
   * @throws ArithmeticException if the value does not fit
   */
  @Nullable Object read(ResultSet rows, int field, int scale) throws SQLException {
    return switch (this) {
      case BOOLEAN -> {
        boolean truth = rows.getBoolean(field);
        yield rows.wasNull() ? null : truth;
      }
      case INTEGER -> number(rows, field, n -> Math.toIntExact(whole(n)));
      case BIGINT -> number(rows, field, ValueType::whole);
      case REAL -> number(rows, field, Number::floatValue);
      case DOUBLE -> number(rows, field, Number::doubleValue);
      case DECIMAL -> number(rows, field, n -> exact(n).setScale(scale, RoundingMode.UNNECESSARY));
      case WIDE_DECIMAL -> number(rows, field, ValueType::nearest);
      case DATE ->
          map(rows.getObject(field, LocalDate.class), d -> Math.toIntExact(d.toEpochDay()));
      case TIME ->
          map(rows.getObject(field, LocalTime.class), t -> t.get(ChronoField.MILLI_OF_DAY));
      case TIMESTAMP ->
          map(
              rows.getObject(field, LocalDateTime.class),
              t -> t.toInstant(ZoneOffset.UTC).toEpochMilli());
      case INSTANT ->
          map(rows.getObject(field, OffsetDateTime.class), t -> t.toInstant().toEpochMilli());
      case TEXT, OTHER -> rows.getString(field);
    };
  }

  /** Returns a value as JDBC takes it. */
  Object toParameter(Object value) {
    return switch (this) {
      case REAL, DOUBLE -> ((Number) value).doubleValue();
      case DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
      case TIMESTAMP -> instant(value).toLocalDateTime();
      case INSTANT -> instant(value);
      default -> value;
    };
  }

  private static OffsetDateTime instant(Object millis) {
    return Instant.ofEpochMilli(((Number) millis).longValue()).atOffset(ZoneOffset.UTC);
  }

  /** The typed getters would turn text, which SQLite allows in any column, into a silent zero. */
  private static @Nullable Object number(ResultSet rows, int field, Function<Number, Object> to)
      throws SQLException {
    Object value = rows.getObject(field);
    if (value != null && !(value instanceof Number)) {
      throw new ArithmeticException();
    }
    return map((Number) value, to);
  }

  private static <T> @Nullable Object map(@Nullable T value, Function<T, Object> to) {
    return value == null ? null : to.apply(value);
  }

  private static long whole(Number number) {
    return number instanceof Integer || number instanceof Long
        ? number.longValue()
        : exact(number).longValueExact();
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (!Double.isFinite(number.doubleValue())) {
      throw new ArithmeticException();
    }
    return new BigDecimal(number.toString());
  }

  /** A fraction may be rounded. A whole number may be a key, and two keys must not become one. */
  private static double nearest(Number number) {
    double nearest = number.doubleValue();
    if (number instanceof BigDecimal decimal
        && Math.abs(nearest) >= 0x1p53
        && exact(nearest).compareTo(decimal) != 0) {
      throw new ArithmeticException();
    }
    return nearest;
  }
}
