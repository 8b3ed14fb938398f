package dev.stairjoin.storage.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.TableFile;
import dev.stairjoin.core.disk.Appender;
import dev.stairjoin.core.disk.Checksums;
import dev.stairjoin.core.disk.Region;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.LoadedTable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One copy on disk: the columns, then a description of them and of their source, then a page that
 * says where the description is. Checksums cover all three.
 */
final class CopyFile {
  /** Raise this with any change to the layout, or to the table that a reader makes of a file. */
  static final int FORMAT = 2;

  private final Path path;
  private final Region pages;
  private final ByteArrayDataInput layout;
  private final String source;
  private final String stamp;
  private volatile boolean damaged;

  /** The copy is not as it was written. It has been removed. */
  static final class Damage extends StairjoinException {
    private static final long serialVersionUID = 1L;

    Damage(Path copy) {
      super(
          "The cached copy %s was damaged, and is discarded. Run the statement again to rebuild it"
              .formatted(copy));
    }
  }

  /** Opens a copy, and reads no more than whose it is. */
  CopyFile(Path path) throws IOException {
    this.path = path;
    try (FileChannel channel = FileChannel.open(path)) {
      pages = Checksums.open(channel, this::discard);
    }
    if (pages.length() == 0) {
      throw discard();
    }
    Region last = pages.slice(pages.length() - Checksums.PAGE, Checksums.PAGE);
    layout = ByteStreams.newDataInput(pages.bytes(last.longAt(0), (int) last.longAt(1)));
    source = readText(layout);
    stamp = readText(layout);
  }

  static void write(Appender file, Path source, Stamp stamp, LoadedTable loaded, Runnable poll) {
    ByteArrayDataOutput layout = ByteStreams.newDataOutput();
    writeText(layout, source.toString());
    writeText(layout, stamp.text());
    layout.writeInt(loaded.fields().size());
    for (Field field : loaded.fields()) {
      writeText(layout, field.name());
      writeText(layout, field.type().name());
      layout.writeInt(field.precision());
      layout.writeInt(field.scale());
    }
    layout.writeInt(loaded.warnings().size());
    loaded.warnings().forEach(warning -> writeText(layout, warning));
    TableFile.write(loaded.table(), confidence(loaded), file, layout, poll);
    byte[] description = layout.toByteArray();
    long start = file.position();
    file.put(description);
    file.align(Checksums.PAGE);
    file.putLong(start);
    file.putLong(description.length);
    Checksums.seal(file);
  }

  String source() {
    return source;
  }

  boolean isOf(Stamp now) {
    return stamp.equals(now.text());
  }

  boolean isIntact() {
    return !damaged;
  }

  /** Maps the table. It can be called once. */
  LoadedTable read() {
    List<Field> fields = new ArrayList<>();
    for (int left = layout.readInt(); left > 0; left--) {
      fields.add(
          new Field(
              readText(layout),
              FieldType.valueOf(readText(layout)),
              layout.readInt(),
              layout.readInt()));
    }
    List<String> warnings = new ArrayList<>();
    for (int left = layout.readInt(); left > 0; left--) {
      warnings.add(readText(layout));
    }
    return new LoadedTable(fields, TableFile.read(pages, layout), warnings);
  }

  /** Returns the column that makes a table uncertain, or -1. */
  private static int confidence(LoadedTable loaded) {
    for (String name : List.of("conf", "confidence")) {
      for (int c = 0; c < loaded.fields().size(); c++) {
        ColumnType type = loaded.table().column(c).type();
        if (loaded.fields().get(c).name().equalsIgnoreCase(name)
            && !loaded.table().column(c).isAbsent()
            && (type == ColumnType.DOUBLE || type == ColumnType.LONG)) {
          return c;
        }
      }
    }
    return -1;
  }

  private RuntimeException discard() {
    damaged = true;
    Damage damage = new Damage(path);
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      damage.addSuppressed(e);
    }
    return damage;
  }

  private static void writeText(ByteArrayDataOutput out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(ByteArrayDataInput in) {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}
