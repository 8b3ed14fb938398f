package dev.stairjoin.core.column;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;
import org.jspecify.annotations.Nullable;

/** Appends whole columns to one in temporary files. Only an OBJECT dictionary takes heap. */
final class DiskColumnBuilder {
  private final ColumnType type;
  private final Scratches files;
  private final Scratch values;
  private final ObjectDictionary.Builder objects = new ObjectDictionary.Builder();
  private final @Nullable DiskStrings strings;
  private @Nullable Scratch nulls;
  private int size;

  DiskColumnBuilder(ColumnType type, Scratches files) {
    this.type = type;
    this.files = files;
    this.values = files.open();
    this.strings = type == ColumnType.STRING ? new DiskStrings(files) : null;
  }

  /** Returns a copy of a column on disk. It shares the dictionary. */
  static Column copy(Column column, Scratches files) {
    if (column instanceof DictionaryColumn coded) {
      return new DictionaryColumn(copy(coded.entries(), files), coded.dictionary());
    }
    DiskColumnBuilder copy = new DiskColumnBuilder(column.type(), files);
    copy.append(column);
    return copy.build();
  }

  /** As in {@link Column#concat}, a DOUBLE column takes integer pieces too. */
  void append(Column piece) {
    int count = piece.size();
    if (count > Capacity.MAX - size) {
      throw new StairjoinException("A table holds at most " + Capacity.MAX + " rows");
    }
    int[] entries = strings == null ? new int[0] : strings.addAll(piece.dictionary());
    for (int row = 0; row < count; row++) {
      switch (type) {
        case INT -> values.putInt((int) piece.getLong(row));
        case LONG -> values.putLong(piece.getLong(row));
        case DOUBLE -> values.putLong(Double.doubleToLongBits(piece.getDouble(row)));
        case STRING -> values.putInt(piece.isNull(row) ? 0 : entries[(int) piece.code(row)]);
        case OBJECT -> {
          Object value = piece.get(row);
          values.putInt(value == null ? 0 : objects.intern(value));
        }
      }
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
