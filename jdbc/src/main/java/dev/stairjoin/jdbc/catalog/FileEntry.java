package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.PartFiles;
import dev.stairjoin.storage.ReadOptions;
import dev.stairjoin.storage.cache.TableCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A file, read when it is first used and again whenever it has changed. */
public final class FileEntry implements Entry {
  private record Stamp(Path path, long size, FileTime modified, @Nullable Object identity) {}

  private final DataFile file;
  private List<Stamp> stamp = List.of();
  private @Nullable StoredTable table;
  private @Nullable BooleanSupplier intact;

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

  ReadOptions options() {
    return file.options();
  }

  /** Returns the table if it is loaded and the file has not changed since. */
  synchronized @Nullable StoredTable current() {
    return table != null && (intact == null || intact.getAsBoolean()) && stamp.equals(readStamp())
        ? table
        : null;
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
    LoadedTable loaded = read(listener);
    loaded.warnings().forEach(listener::warn);
    RelDataTypeFactory.Builder rowType = types.builder();
    for (Field field : loaded.fields()) {
      rowType.add(field.name(), sqlType(field, types)).nullable(true);
    }
    table = new StoredTable(rowType.build(), loaded.table());
    return table;
  }

  private LoadedTable read(LoadListener listener) {
    intact = null;
    if (!TableCache.suits(file)) {
      return file.load(listener);
    }
    TableCache.Loaded loaded =
        TableCache.within(listener.memoryLimit()).load(file, listener, listener::poll);
    intact = loaded.intact();
    return loaded.contents();
  }

  private static RelDataType sqlType(Field field, RelDataTypeFactory types) {
    SqlTypeName name = SqlTypeName.valueOf(field.type().name());
    return switch (field.type()) {
      case DECIMAL -> types.createSqlType(name, field.precision(), field.scale());
      case TIME -> types.createSqlType(name, SqlTypeName.MAX_DATETIME_PRECISION);
      default -> types.createSqlType(name);
    };
  }

  /** Returns a stamp for the file, or for each part file of a folder. */
  private List<Stamp> readStamp() {
    List<Stamp> stamps = new ArrayList<>();
    try {
      for (Path part : PartFiles.of(file.path())) {
        BasicFileAttributes now = Files.readAttributes(part, BasicFileAttributes.class);
        stamps.add(new Stamp(part, now.size(), now.lastModifiedTime(), now.fileKey()));
      }
      return stamps;
    } catch (IOException e) {
      // This counts as a change, and the loader then says what is wrong.
      return List.of();
    }
  }
}
