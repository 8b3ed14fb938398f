package dev.stairjoin.storage.parquet;

import com.google.common.base.Utf8;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.PackingBuilder;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.disk.Scratches;
import dev.stairjoin.storage.FieldType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Turns one column of one row group into a column in memory. Primitives are never boxed. */
final class ChunkDecoder extends PrimitiveConverter {
  private static final long DAY_MILLIS = 86_400_000;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** A damaged row count must not take the heap. */
  private static final int MAX_PRESIZE = 1 << 20;

  private final FileColumn column;
  private final RowGroup group;
  private final ColumnBuilder values;
  private final PackingBuilder decimals =
      new PackingBuilder(type -> new SpillingBuilder(type, Long.MAX_VALUE, new Scratches()));
  private boolean lostDigits;

  ChunkDecoder(FileColumn column, RowGroup group) {
    this.column = column;
    this.group = group;
    this.values =
        new ColumnBuilder(
            column.field().type().columnType(), (int) Math.min(group.getNum_rows(), MAX_PRESIZE));
  }

  Column read(FileChannel file) throws IOException {
    ColumnMetaData chunk = group.getColumns().get(column.leaf()).getMeta_data();
    if (chunk.getNum_values() != group.getNum_rows()
        || chunk.getType() != column.element().getType()) {
      throw new IOException("a column chunk does not fit its row group");
    }
    ColumnDescriptor descriptor = FileColumn.descriptor(column.element());
    ColumnReader reader = new ColumnReaderImpl(descriptor, new ChunkPages(file, chunk), this, null);
    boolean decimal = column.field().type() == FieldType.DECIMAL;
    int present = descriptor.getMaxDefinitionLevel();
    for (long left = group.getNum_rows(); left > 0; left--) {
      if (reader.getCurrentDefinitionLevel() == present) {
        reader.writeCurrentValueToConverter();
      } else if (decimal) {
        decimals.add(null);
      } else {
        values.addNull();
      }
      reader.consume();
    }
    return decimal ? decimals.build() : values.build();
  }

  /** Returns whether a time was finer than a millisecond. */
  boolean lostDigits() {
    return lostDigits;
  }

  @Override
  public void addBoolean(boolean value) {
    values.add(value);
  }

  @Override
  public void addFloat(float value) {
    values.addDouble(value);
  }

  @Override
  public void addDouble(double value) {
    values.addDouble(value);
  }

  @Override
  public void addInt(int value) {
    addLong(
        column.meaning() == FileColumn.Meaning.UNSIGNED_INT
            ? Integer.toUnsignedLong(value)
            : value);
  }

  @Override
  public void addLong(long value) {
    switch (column.meaning()) {
      case DECIMAL -> decimals.add(BigDecimal.valueOf(value, column.field().scale()));
      case UNSIGNED_LONG -> decimals.add(new BigDecimal(Long.toUnsignedString(value)));
      case TIME, TIMESTAMP -> values.addLong(millis(value, column.unitsPerMilli()));
      default -> values.addLong(value);
    }
  }

  @Override
  public void addBinary(Binary value) {
    switch (column.meaning()) {
      case TEXT -> addText(value.getBytesUnsafe());
      case DECIMAL ->
          decimals.add(
              new BigDecimal(new BigInteger(value.getBytesUnsafe()), column.field().scale()));
      case JULIAN -> {
        ByteBuffer bytes = value.toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
        long time = millis(bytes.getLong(), NANOS_PER_MILLI);
        values.addLong((bytes.getInt() - JULIAN_DAY_OF_1970) * DAY_MILLIS + time);
      }
      case UUID -> {
        ByteBuffer bytes = ByteBuffer.wrap(value.getBytesUnsafe());
        values.add(new UUID(bytes.getLong(), bytes.getLong()).toString());
      }
      case HALF -> values.addDouble(half(value.get2BytesLittleEndian()));
      default -> values.add(HexFormat.of().formatHex(value.getBytesUnsafe()));
    }
  }

  private void addText(byte[] text) {
    if (!Utf8.isWellFormed(text)) {
      throw new Refusal("a text value is not valid UTF-8");
    }
    values.addUtf8(text, 0, text.length);
  }

  private long millis(long time, long unitsPerMilli) {
    lostDigits |= time % unitsPerMilli != 0;
    return Math.floorDiv(time, unitsPerMilli);
  }

  /** Java has this conversion only from version 20. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (0x400 | fraction), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }
}
