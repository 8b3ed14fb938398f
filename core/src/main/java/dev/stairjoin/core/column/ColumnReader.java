package dev.stairjoin.core.column;

import com.google.common.io.ByteArrayDataInput;
import dev.stairjoin.core.disk.Region;
import java.math.BigDecimal;

/** Maps the columns that a {@link ColumnWriter} wrote, in the same sequence. It reads no row. */
final class ColumnReader {
  private final Region file;
  private final ByteArrayDataInput layout;

  ColumnReader(Region file, ByteArrayDataInput layout) {
    this.file = file;
    this.layout = layout;
  }

  Column read() {
    ColumnType type = ColumnType.valueOf(layout.readUTF());
    boolean absent = layout.readBoolean();
    if (absent) {
      return Column.absent(type, layout.readInt());
    }
    boolean packed = layout.readBoolean();
    if (packed) {
      int scale = layout.readInt();
      return new DecimalColumn(readNumbers(), scale);
    }
    Dictionary dictionary =
        switch (type) {
          case STRING -> new MappedDictionary(section(), section(), section());
          case OBJECT -> readObjects();
          case INT, LONG, DOUBLE -> null;
        };
    Column numbers = readNumbers();
    return dictionary == null ? numbers : new DictionaryColumn(numbers, dictionary);
  }

  Column readNumbers() {
    ColumnType type = ColumnType.valueOf(layout.readUTF());
    int size = layout.readInt();
    ColumnStats stats =
        new ColumnStats(
            layout.readDouble(), layout.readDouble(), layout.readBoolean(), layout.readBoolean());
    return new MappedColumn(type, size, section(), stats.hasNull() ? section() : null, stats, null);
  }

  private Dictionary readObjects() {
    ObjectDictionary.Builder objects = new ObjectDictionary.Builder();
    for (int left = layout.readInt(); left > 0; left--) {
      boolean truth = layout.readBoolean();
      String text = layout.readUTF();
      objects.intern(truth ? Boolean.valueOf(text) : new BigDecimal(text));
    }
    return objects.snapshot();
  }

  private Region section() {
    return file.slice(layout.readLong(), layout.readLong());
  }
}
