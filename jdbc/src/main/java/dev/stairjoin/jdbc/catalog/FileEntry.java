package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.storage.CsvLoader;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.LoadedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A file, read when it is first used and again whenever it has changed. */
public final class FileEntry implements Entry {
  private record Stamp(long size, FileTime modified, @Nullable Object identity) {}

  private final DataFile file;
  private @Nullable Stamp stamp;
  private @Nullable StoredTable table;

  FileEntry(DataFile file) {
    this.file = file;
  }

  @Override
  public String name() {
    return file.tableName();
  }

  @Override
  public String kind() {
    return "file";
  }

  public Path path() {
    return file.path();
  }

  /** Returns the table if it is loaded and the file has not changed since. */
  synchronized @Nullable StoredTable current() {
    return table != null && Objects.equals(stamp, readStamp()) ? table : null;
  }

  synchronized StoredTable load(RelDataTypeFactory types, LoadListener listener) {
    StoredTable current = current();
    if (current != null) {
      return current;
    }
    if (table != null) {
      listener.beforeReload();
      table = null;
    }
    // Taken first, so that a change during the load shows at the next statement.
    stamp = readStamp();
    LoadedTable loaded = CsvLoader.load(file, listener);
    loaded.warnings().forEach(listener::warn);
    RelDataTypeFactory.Builder rowType = types.builder();
    for (Field field : loaded.fields()) {
      rowType.add(field.name(), SqlTypeName.valueOf(field.type().name())).nullable(true);
    }
    table = new StoredTable(rowType.build(), loaded.table());
    return table;
  }

  private @Nullable Stamp readStamp() {
    try {
      BasicFileAttributes now = Files.readAttributes(file.path(), BasicFileAttributes.class);
      // A pipe can be read only once, so it never counts as changed.
      return now.isRegularFile()
          ? new Stamp(now.size(), now.lastModifiedTime(), now.fileKey())
          : null;
    } catch (IOException e) {
      // This counts as a change, and the loader then says what is wrong.
      return null;
    }
  }
}
