package dev.stairjoin.jdbc.dialect;

import dev.stairjoin.core.StairjoinException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Converts values on their way into a column or a parameter, with no code generation.
 *
 * <p>An <em>internal</em> value is what Calcite's operators hold, in which a date is just a number.
 * A <em>plain</em> value tells its own type: dates and times are those of {@code java.time}.
 */
public final class Values {
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** More digits than any exact type has. Rounding 1e999999999 would take minutes. */
  private static final int MAX_DIGITS = 400;

  private Values() {}

  public static boolean hasPlainForm(RelDataType type) {
    return Dialect.COLUMN_TYPES.contains(type.getSqlTypeName())
        || SqlTypeUtil.isString(type)
        || SqlTypeUtil.isNull(type);
  }

  public static @Nullable Object toPlain(@Nullable Object internal, SqlTypeName type) {
    if (!(internal instanceof Number number)) {
      return internal;
    }
    return switch (type) {
      case DATE -> LocalDate.ofEpochDay(number.longValue());
      case TIME -> LocalTime.ofNanoOfDay(number.longValue() * NANOS_PER_MILLI);
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.ofEpochMilli(number.longValue()), ZoneOffset.UTC);
      default -> internal;
    };
  }

  /**
   * Converts a plain value, rounding a number to the digits of the type.
   *
   * @param place names the destination in an error
   */
  public static Object toInternal(Object plain, RelDataType type, Supplier<String> place) {
    return checked(plain, type, place, () -> convert(plain, type));
  }

  /** Converts a plain value without rounding it, which would change what it compares equal to. */
  public static Object toParameter(Object plain, RelDataType type, Supplier<String> place) {
    return checked(
        plain,
        type,
        place,
        () -> {
          if (type.getSqlTypeName() == SqlTypeName.DECIMAL) {
            return decimal(plain);
          }
          Object internal = convert(plain, type);
          boolean rounded =
              SqlTypeUtil.isIntType(type)
                  ? decimal(plain).compareTo(decimal(internal)) != 0
                  : SqlTypeUtil.isDate(type)
                      && !dateTime(plain).toLocalTime().equals(LocalTime.MIN);
          if (rounded) {
            throw new StairjoinException(
                "%s: %s is not a whole %s. Give it another type with CAST(? AS type)"
                    .formatted(place.get(), show(plain), name(type)));
          }
          return internal;
        });
  }

  private static Object checked(
      Object plain, RelDataType type, Supplier<String> place, Supplier<Object> conversion) {
    try {
      return conversion.get();
    } catch (ArithmeticException e) {
      throw new StairjoinException(
          place.get() + ": " + show(plain) + " does not fit " + name(type), e);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new StairjoinException(
          place.get() + ": " + show(plain) + " is not a valid " + name(type), e);
    }
  }

  /** Returns a type as it is written in SQL, without its nullability. */
  public static String name(RelDataType type) {
    return type.toString().replace(" NOT NULL", "");
  }

  /** Returns a number, or the text of one, as the decimal that it prints as. */
  public static BigDecimal decimal(Object plain) {
    BigDecimal number =
        plain instanceof BigDecimal exact ? exact : new BigDecimal(plain.toString().strip());
    if (Math.abs((long) number.precision() - number.scale()) > MAX_DIGITS) {
      throw new ArithmeticException();
    }
    return number;
  }

  private static Object convert(Object plain, RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case TINYINT -> BigDecimal.valueOf(whole(plain)).byteValueExact();
      case SMALLINT -> BigDecimal.valueOf(whole(plain)).shortValueExact();
      case INTEGER -> Math.toIntExact(whole(plain));
      case BIGINT -> whole(plain);
      case DECIMAL -> scaled(decimal(plain), type);
      case FLOAT, DOUBLE -> approximate(plain);
      case REAL -> single(approximate(plain));
      case CHAR, VARCHAR -> text(plain, type);
      case BINARY, VARBINARY -> bytes(plain, type);
      case BOOLEAN -> truth(plain);
      case DATE -> Math.toIntExact(dateTime(plain).toLocalDate().toEpochDay());
      case TIME -> (int) (LocalTime.parse(plain.toString()).toNanoOfDay() / NANOS_PER_MILLI);
      case TIMESTAMP -> dateTime(plain).toInstant(ZoneOffset.UTC).toEpochMilli();
      case ANY -> plain;
      default -> throw new IllegalArgumentException();
    };
  }

  private static long whole(Object plain) {
    return plain instanceof Integer || plain instanceof Long
        ? ((Number) plain).longValue()
        : decimal(plain).setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private static BigDecimal scaled(BigDecimal number, RelDataType type) {
    BigDecimal rounded = number.setScale(type.getScale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type.getPrecision()) {
      throw new ArithmeticException();
    }
    return rounded;
  }

  private static double approximate(Object plain) {
    if (plain instanceof Double || plain instanceof Float) {
      return ((Number) plain).doubleValue();
    }
    return switch (plain instanceof String text ? text.strip().toLowerCase(Locale.ROOT) : "") {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> {
        double number = (plain instanceof Number known ? known : decimal(plain)).doubleValue();
        if (Double.isInfinite(number)) {
          throw new ArithmeticException();
        }
        yield number;
      }
    };
  }

  private static float single(double number) {
    if (Float.isInfinite((float) number) && Double.isFinite(number)) {
      throw new ArithmeticException();
    }
    return (float) number;
  }

  private static String text(Object plain, RelDataType type) {
    String text;
    if (plain instanceof BigDecimal) {
      text = decimal(plain).toPlainString();
    } else {
      text = plain instanceof LocalDateTime ? plain.toString().replace('T', ' ') : plain.toString();
    }
    checkLength(text.length(), type);
    return text;
  }

  private static ByteString bytes(Object plain, RelDataType type) {
    if (!(plain instanceof ByteString bytes)) {
      throw new IllegalArgumentException();
    }
    checkLength(bytes.length(), type);
    return bytes;
  }

  private static void checkLength(int length, RelDataType type) {
    if (type.getPrecision() != RelDataType.PRECISION_NOT_SPECIFIED
        && length > type.getPrecision()) {
      throw new ArithmeticException();
    }
  }

  private static boolean truth(Object plain) {
    return switch (plain.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static LocalDateTime dateTime(Object plain) {
    if (plain instanceof LocalDateTime dateTime) {
      return dateTime;
    }
    if (plain instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    String text = plain.toString().strip().replace(' ', 'T');
    return text.contains("T") ? LocalDateTime.parse(text) : LocalDate.parse(text).atStartOfDay();
  }

  private static String show(Object plain) {
    String text = plain.toString();
    String brief = text.length() > 60 ? text.substring(0, 57) + "..." : text;
    return plain instanceof String ? "'" + brief + "'" : brief;
  }
}
