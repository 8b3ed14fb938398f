package dev.stairjoin.core.column;

import com.google.common.io.ByteArrayDataOutput;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Appender;
import dev.stairjoin.core.disk.Scratches;
import java.math.BigDecimal;

/** Appends columns to a file, and describes them in a layout that {@link ColumnReader} follows. */
final class ColumnWriter {
  private static final int BATCH = 1 << 10;

  private final Appender file;
  private final ByteArrayDataOutput layout;

  ColumnWriter(Appender file, ByteArrayDataOutput layout) {
    this.file = file;
    this.layout = layout;
  }

  /** Writes a column. Strings can be looked up in the copy only if it is {@code searchable}. */
  void write(Column column, boolean searchable) {
    layout.writeUTF(column.type().name());
    layout.writeBoolean(column.isAbsent());
    if (column.isAbsent()) {
      layout.writeInt(column.size());
      return;
    }
    layout.writeBoolean(column instanceof DecimalColumn);
    if (column instanceof DecimalColumn decimals) {
      layout.writeInt(decimals.scale());
    } else if (column instanceof DictionaryColumn coded && column.type() == ColumnType.OBJECT) {
      writeObjects(coded.dictionary());
    } else if (column instanceof DictionaryColumn coded) {
      writeStrings(coded.dictionary(), searchable);
    }
    Column numbers = numbers(column);
    writeNumbers(numbers, numbers.stats());
  }

  /** Returns what a column stores for each row: its values, or the numbers that stand for them. */
  static Column numbers(Column column) {
    return column instanceof CodedColumn coded ? coded.numbers : column;
  }

  void writeNumbers(Column column, ColumnStats stats) {
    int size = column.size();
    layout.writeUTF(column.type().name());
    layout.writeInt(size);
    layout.writeDouble(stats.min());
    layout.writeDouble(stats.max());
    layout.writeBoolean(stats.hasNull());
    layout.writeBoolean(stats.hasNaN());
    section(() -> putCodes(column, isWide(column.type(), stats), file));
    if (stats.hasNull()) {
      section(
          () -> {
            for (int row = 0; row < size; row++) {
              file.putByte(column.isNull(row) ? 1 : 0);
            }
          });
    }
  }

  /** Whether the codes of a column of numbers need eight bytes. */
  static boolean isWide(ColumnType type, ColumnStats stats) {
    return type == ColumnType.DOUBLE
        || stats.min() < Integer.MIN_VALUE
        || stats.max() > Integer.MAX_VALUE;
  }

  /** Appends each row's code, in eight bytes or four. Batches let the cache misses overlap. */
  static void putCodes(Column column, boolean wide, Appender file) {
    int[] rows = new int[BATCH];
    long[] codes = new long[BATCH];
    for (int from = 0, count; from < column.size(); from += count) {
      count = Math.min(BATCH, column.size() - from);
      for (int i = 0; i < count; i++) {
        rows[i] = from + i;
      }
      column.codes(rows, 0, count, codes);
      file.put(codes, count, wide);
    }
  }

  private void writeStrings(Dictionary strings, boolean searchable) {
    if (strings instanceof MappedDictionary mapped) {
      section(() -> file.put(mapped.text()));
      section(() -> file.put(mapped.ends()));
      section(() -> file.put(mapped.slots()));
    } else if (searchable) {
      try (Scratches files = new Scratches()) {
        DiskStrings indexed = new DiskStrings(files);
        indexed.addAll(strings);
        writeStrings(indexed.snapshot(), true);
      }
    } else {
      long[] lengths = new long[strings.size()];
      section(
          () -> {
            for (int entry = 0; entry < lengths.length; entry++) {
              byte[] string = strings.utf8(entry);
              file.put(string);
              lengths[entry] = string.length;
            }
          });
      section(
          () -> {
            long end = 0;
            for (long length : lengths) {
              end += length;
              file.putLong(end);
            }
          });
      section(() -> {});
    }
  }

  /** The objects that files hold are truth values and decimals. */
  private void writeObjects(Dictionary objects) {
    layout.writeInt(objects.size());
    for (int entry = 0; entry < objects.size(); entry++) {
      Object value = objects.value(entry);
      if (!(value instanceof Boolean) && !(value instanceof BigDecimal)) {
        throw new StairjoinException(
            "A column of " + value.getClass().getSimpleName() + " values cannot be kept on disk");
      }
      layout.writeBoolean(value instanceof Boolean);
      layout.writeUTF(value.toString());
    }
  }

  private void section(Runnable contents) {
    long start = file.align(Long.BYTES);
    contents.run();
    layout.writeLong(start);
    layout.writeLong(file.position() - start);
  }
}
