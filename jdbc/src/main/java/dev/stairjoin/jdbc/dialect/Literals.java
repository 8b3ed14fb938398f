package dev.stairjoin.jdbc.dialect;

import java.math.BigDecimal;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Reads the values of common literals straight from the parse tree. */
public final class Literals {
  private Literals() {}

  /** Returns a literal's plain value (see {@link Values}), or null if it is NULL or exotic. */
  public static @Nullable Object plainValue(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral number) {
      BigDecimal value = number.getValueAs(BigDecimal.class);
      double approximate = number.isExact() ? Double.NaN : value.doubleValue();
      return Double.isFinite(approximate) ? (Object) approximate : value;
    }
    if (literal instanceof SqlUnknownLiteral tagged) {
      return switch (tagged.tag) {
        case "DATE" ->
            Values.toPlain(
                tagged.resolve(SqlTypeName.DATE).getValueAs(DateString.class).getDaysSinceEpoch(),
                SqlTypeName.DATE);
        case "TIMESTAMP" ->
            Values.toPlain(
                tagged
                    .resolve(SqlTypeName.TIMESTAMP)
                    .getValueAs(TimestampString.class)
                    .getMillisSinceEpoch(),
                SqlTypeName.TIMESTAMP);
        default -> null;
      };
    }
    return switch (literal.getTypeName()) {
      case CHAR -> literal.getValueAs(String.class);
      case BOOLEAN -> literal.getValue();
      default -> null;
    };
  }
}
