package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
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
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A file, read when it is first used and again whenever it has changed. */
public final class FileEntry implements Entry {
  private record Stamp(Path path, long size, FileTime modified, @Nullable Object identity) {}

  private final DataFile file;
  private final Set<String> warned = new HashSet<>();
  private List<Stamp> stamp = List.of();
  private @Nullable StoredTable table;

  /** One for each part of the table that came through the cache. */
  private final List<BooleanSupplier> intact = new ArrayList<>();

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
    return table != null
            && intact.stream().allMatch(BooleanSupplier::getAsBoolean)
            && stamp.equals(readStamp())
        ? table
        : null;
  }

  /** Returns the table, in which columns outside the {@code likely} ones may be absent. */
  synchronized StoredTable load(
      RelDataTypeFactory types, @Nullable Set<String> likely, LoadListener listener) {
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
    intact.clear();
    warned.clear();
    LoadedTable loaded = readFirst(likely, listener);
    warn(loaded, listener);
    table = stored(loaded, types);
    return table;
  }

  static StoredTable stored(LoadedTable loaded, RelDataTypeFactory types) {
    RelDataTypeFactory.Builder rowType = types.builder();
    for (Field field : loaded.fields()) {
      rowType.add(field.name(), sqlType(field, types)).nullable(true);
    }
    return new StoredTable(rowType.build(), loaded.table());
  }

  /** Loads those of some columns that are still absent from a table that this file gave. */
  synchronized void fill(StoredTable partial, Collection<Integer> wanted, LoadListener listener) {
    List<Column> columns = new ArrayList<>(partial.data().columns());
    List<Integer> missing =
        wanted.stream()
            .filter(c -> c < columns.size() && columns.get(c).isAbsent())
            .distinct()
            .sorted()
            .toList();
    if (missing.isEmpty()) {
      return;
    }
    LoadedTable loaded =
        keep(
            TableCache.within(listener.memoryLimit())
                .load(with(file.options().only(missing)), listener, listener::poll));
    if (!partial.equals(table) || !stamp.equals(readStamp())) {
      throw new StairjoinException("Cannot read " + file.path() + ": it changed while it was read");
    }
    warn(loaded, listener);
    for (int c = 0; c < columns.size(); c++) {
      if (columns.get(c).isAbsent()) {
        columns.set(c, loaded.table().column(c));
      }
    }
    partial.replace(new Table(columns, loaded.table().size()));
  }

  private LoadedTable readFirst(@Nullable Set<String> likely, LoadListener listener) {
    if (!TableCache.suits(file)) {
      return file.load(listener);
    }
    TableCache cache = TableCache.within(listener.memoryLimit());
    TableCache.Loaded whole = cache.find(file);
    if (whole != null) {
      return keep(whole);
    }
    // A copy is made to serve later queries too, whichever columns they name.
    ReadOptions first = file.options().skimming(cache.holds(file) ? likely : null);
    return keep(cache.load(with(first), listener, listener::poll));
  }

  private DataFile with(ReadOptions options) {
    return new DataFile(file.tableName(), file.path(), options);
  }

  private LoadedTable keep(TableCache.Loaded loaded) {
    intact.add(loaded.intact());
    return loaded.contents();
  }

  private void warn(LoadedTable loaded, LoadListener listener) {
    loaded.warnings().stream().filter(warned::add).forEach(listener::warn);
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
