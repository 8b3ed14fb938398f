package dev.stairjoin.storage.parquet;

import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A flat column of a Parquet file, and the SQL column that it becomes.
 *
 * @param leaf its place among the column chunks of a row group
 * @param unitsPerMilli for a time or timestamp, how many of its units make a millisecond
 */
record FileColumn(
    SchemaElement element, int leaf, Field field, Meaning meaning, long unitsPerMilli) {

  private static final int UNSIGNED_LONG_DIGITS = 20;

  /** What the stored values stand for. */
  enum Meaning {
    BOOLEAN(FieldType.BOOLEAN),
    INTEGER(FieldType.BIGINT),
    UNSIGNED_INT(FieldType.BIGINT),
    UNSIGNED_LONG(FieldType.DECIMAL),
    HALF(FieldType.DOUBLE),
    FLOAT(FieldType.DOUBLE),
    DOUBLE(FieldType.DOUBLE),
    DECIMAL(FieldType.DECIMAL),
    DATE(FieldType.DATE),
    TIME(FieldType.TIME),
    TIMESTAMP(FieldType.TIMESTAMP),
    /** The 12 bytes in which Impala and Spark store a Julian day and its nanoseconds. */
    JULIAN(FieldType.TIMESTAMP),
    TEXT(FieldType.VARCHAR),
    UUID(FieldType.VARCHAR),
    BYTES(FieldType.VARCHAR);

    private final FieldType type;

    Meaning(FieldType type) {
      this.type = type;
    }
  }

  /** Returns null for a column that is nested, or has no counterpart in SQL here. */
  static @Nullable FileColumn of(SchemaElement element, int leaf, ParquetOptions options) {
    if (!element.isSetType()
        || element.getNum_children() > 0
        || element.getRepetition_type() == FieldRepetitionType.REPEATED
        || element.getConverted_type() == ConvertedType.INTERVAL) {
      return null;
    }
    // Writers state a logical type, or its older form the converted type, or both.
    LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    String converted = String.valueOf(element.getConverted_type());
    Meaning meaning = meaning(element.getType(), logical, converted, options);
    int precision = meaning == Meaning.UNSIGNED_LONG ? UNSIGNED_LONG_DIGITS : 0;
    int scale = 0;
    if (meaning == Meaning.DECIMAL) {
      boolean modern = logical.isSetDECIMAL();
      precision = modern ? logical.getDECIMAL().getPrecision() : element.getPrecision();
      scale = modern ? logical.getDECIMAL().getScale() : element.getScale();
      if (precision < 1 || precision > Field.MAX_DECIMAL_DIGITS || scale < 0 || scale > precision) {
        return null;
      }
    }
    Field field = new Field(element.getName(), meaning.type, precision, scale);
    return new FileColumn(element, leaf, field, meaning, unitsPerMilli(logical, converted));
  }

  /** Describes a flat column to the library's decoders and encoders. */
  static ColumnDescriptor descriptor(SchemaElement element) {
    boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    PrimitiveType type =
        new PrimitiveType(
            optional ? Repetition.OPTIONAL : Repetition.REQUIRED,
            element.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(element.getType().name()),
            element.getType() == Type.FIXED_LEN_BYTE_ARRAY ? element.getType_length() : 0,
            element.getName());
    return new ColumnDescriptor(new String[] {element.getName()}, type, 0, optional ? 1 : 0);
  }

  private static Meaning meaning(
      Type stored, LogicalType logical, String converted, ParquetOptions options) {
    if (logical.isSetDECIMAL() || converted.equals("DECIMAL")) {
      return Meaning.DECIMAL;
    }
    return switch (stored) {
      case BOOLEAN -> Meaning.BOOLEAN;
      case FLOAT -> Meaning.FLOAT;
      case DOUBLE -> Meaning.DOUBLE;
      case INT96 -> Meaning.JULIAN;
      case INT32, INT64 -> integer(stored, logical, converted);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        if (logical.isSetUUID() || logical.isSetFLOAT16()) {
          yield logical.isSetUUID() ? Meaning.UUID : Meaning.HALF;
        }
        boolean text =
            logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || converted.matches("UTF8|ENUM|JSON");
        yield text || options.binaryAsText() ? Meaning.TEXT : Meaning.BYTES;
      }
    };
  }

  private static Meaning integer(Type stored, LogicalType logical, String converted) {
    if (logical.isSetDATE() || converted.equals("DATE")) {
      return Meaning.DATE;
    } else if (logical.isSetTIME() || converted.startsWith("TIME_")) {
      return Meaning.TIME;
    } else if (logical.isSetTIMESTAMP() || converted.startsWith("TIMESTAMP_")) {
      return Meaning.TIMESTAMP;
    } else if (logical.isSetINTEGER()
        ? !logical.getINTEGER().isIsSigned()
        : converted.startsWith("UINT_")) {
      return stored == Type.INT32 ? Meaning.UNSIGNED_INT : Meaning.UNSIGNED_LONG;
    }
    return Meaning.INTEGER;
  }

  private static long unitsPerMilli(LogicalType logical, String converted) {
    if (!logical.isSetTIME() && !logical.isSetTIMESTAMP()) {
      return converted.endsWith("_MICROS") ? 1_000 : 1;
    }
    TimeUnit unit =
        logical.isSetTIME() ? logical.getTIME().getUnit() : logical.getTIMESTAMP().getUnit();
    return unit.isSetNANOS() ? 1_000_000 : unit.isSetMICROS() ? 1_000 : 1;
  }
}
