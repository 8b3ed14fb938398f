package dev.stairjoin.storage.parquet;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** How each SQL type is stored in the files that we write. */
final class ColumnEncoding {
  private static final int LONG_DIGITS = 18;
  private static final int WIDE_DECIMAL_BYTES = 16;

  private ColumnEncoding() {}

  static SchemaElement element(String name, Field field) {
    SchemaElement element =
        new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    TimeUnit millis = TimeUnit.MILLIS(new MilliSeconds());
    return switch (field.type()) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case BIGINT -> element.setType(Type.INT64);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case VARCHAR -> element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
      case DATE -> element.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
      case TIME ->
          element.setType(Type.INT32).setLogicalType(LogicalType.TIME(new TimeType(false, millis)));
      case TIMESTAMP ->
          element
              .setType(Type.INT64)
              .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, millis)));
      case DECIMAL -> {
        element.setConverted_type(ConvertedType.DECIMAL);
        element.setPrecision(field.precision()).setScale(field.scale());
        yield field.precision() <= LONG_DIGITS
            ? element.setType(Type.INT64)
            : element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_DECIMAL_BYTES);
      }
    };
  }

  /** Writes a value that is not NULL, which in a flat column is definition level 1. */
  static void write(Object value, Field field, ColumnWriter out) {
    switch (field.type()) {
      case BOOLEAN -> out.write((boolean) value, 0, 1);
      case BIGINT, TIMESTAMP -> out.write(((Number) value).longValue(), 0, 1);
      case DATE, TIME -> out.write(((Number) value).intValue(), 0, 1);
      case DOUBLE -> out.write(((Number) value).doubleValue(), 0, 1);
      case VARCHAR -> out.write(Binary.fromString(value.toString()), 0, 1);
      case DECIMAL -> writeDecimal(value, field, out);
    }
  }

  private static void writeDecimal(Object value, Field field, ColumnWriter out) {
    BigDecimal number = value instanceof BigDecimal exact ? exact : new BigDecimal("" + value);
    BigDecimal scaled = number.setScale(field.scale(), RoundingMode.HALF_UP);
    if (scaled.precision() > field.precision()) {
      throw new StairjoinException(
          "Column '%s': %s does not fit DECIMAL(%d, %d). Cast it to a wider type"
              .formatted(field.name(), number.toPlainString(), field.precision(), field.scale()));
    }
    if (field.precision() <= LONG_DIGITS) {
      out.write(scaled.unscaledValue().longValue(), 0, 1);
      return;
    }
    byte[] digits = scaled.unscaledValue().toByteArray();
    byte[] bytes = new byte[WIDE_DECIMAL_BYTES];
    Arrays.fill(bytes, (byte) (scaled.signum() < 0 ? -1 : 0));
    System.arraycopy(digits, 0, bytes, bytes.length - digits.length, digits.length);
    out.write(Binary.fromConstantByteArray(bytes), 0, 1);
  }
}
