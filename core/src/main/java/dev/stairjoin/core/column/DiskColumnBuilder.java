package dev.stairjoin.core.column;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;
import org.jspecify.annotations.Nullable;

/** Appends whole columns to one in temporary files. Only an OBJECT dictionary takes heap. */
final class DiskColumnBuilder {
  private final ColumnType type;
  private final boolean wide;
  private final Scratches files;
  private final Scratch values;
  private final ObjectDictionary.Builder objects = new ObjectDictionary.Builder();
  private final @Nullable DiskStrings strings;
  private @Nullable Scratch nulls;
  private int size;

  DiskColumnBuilder(ColumnType type, Scratches files) {
    this(type, type != ColumnType.INT, files);
  }

  /**
   * A LONG column that is not {@code wide} takes only values that fit an int, in half the space.
   */
  DiskColumnBuilder(ColumnType type, boolean wide, Scratches files) {
    this.wide = wide;
    this.type = type;
    this.files = files;
    this.values = files.open();
    this.strings = type == ColumnType.STRING ? new DiskStrings(files) : null;
  }

  /**
   * Returns a copy on disk of the rows of a column that another names. It shares the dictionary.
   */
  static Column copy(Column column, Column rows, Scratches files) {
    if (column instanceof CodedColumn coded) {
      return coded.with(copy(coded.numbers, rows, files));
    }
    boolean wide = ColumnWriter.isWide(column.type(), column.stats());
    DiskColumnBuilder copy = new DiskColumnBuilder(column.type(), wide, files);
    copy.append(column.select(rows));
    return copy.build();
  }

  /** As in {@link Column#concat}, a DOUBLE column takes integer pieces too. */
  void append(Column piece) {
    int count = piece.size();
    if (count > Capacity.MAX - size) {
      throw new StairjoinException("A table holds at most " + Capacity.MAX + " rows");
    }
    if (strings != null) {
      int[] entries = strings.addAll(piece.dictionary());
      for (int row = 0; row < count; row++) {
        values.putInt(piece.isNull(row) ? 0 : entries[(int) piece.code(row)]);
      }
    } else if (type == ColumnType.OBJECT) {
      for (int row = 0; row < count; row++) {
        Object value = piece.get(row);
        values.putInt(value == null ? 0 : objects.intern(value));
      }
    } else if (type == ColumnType.DOUBLE && piece.type() != type) {
      for (int row = 0; row < count; row++) {
        values.putLong(Double.doubleToLongBits(piece.getDouble(row)));
      }
    } else {
      ColumnWriter.putCodes(piece, wide, values);
    }
    if (nulls == null && piece.hasNulls()) {
      nulls = files.open();
      nulls.putZeros(size);
    }
    for (int row = 0; nulls != null && row < count; row++) {
      nulls.putByte(piece.isNull(row) ? 1 : 0);
    }
    size += count;
  }

  /** Returns the rows so far. Later additions do not show in the result. */
  Column build() {
    boolean coded = type == ColumnType.STRING || type == ColumnType.OBJECT;
    Column numbers =
        new MappedColumn(
            coded ? ColumnType.INT : type,
            size,
            values.region(),
            nulls == null ? null : nulls.region(),
            null,
            null);
    return coded
        ? new DictionaryColumn(numbers, strings == null ? objects.snapshot() : strings.snapshot())
        : numbers;
  }
}
