package dev.stairjoin.jdbc.catalog;

import com.google.common.collect.Lists;
import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.storage.LoadedTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/** A table of an extension's {@link TableSet}, read when first used and after each change. */
public final class SetEntry implements Entry {
  private record Loaded(StoredTable table, long revision) {}

  private final String name;
  private final TableSet set;
  private final String member;
  private volatile @Nullable Loaded loaded;

  SetEntry(String prefix, TableSet set, String member) {
    this.name = prefix + member;
    this.set = set;
    this.member = member;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String kind() {
    return "store table";
  }

  public String location() {
    return set.location();
  }

  TableSet set() {
    return set;
  }

  boolean wasLoaded() {
    return loaded != null;
  }

  /** Returns the table if it is loaded and its set has not changed since. */
  @Nullable StoredTable current() {
    Loaded last = loaded;
    return last != null && last.revision() == set.revision() ? last.table() : null;
  }

  /** Returns the tables of entries of one set. If one is stale all are read, so that they agree. */
  static List<StoredTable> load(
      List<SetEntry> entries, RelDataTypeFactory types, LoadListener listener) {
    TableSet set = entries.get(0).set;
    // Taken first, so that a change during the load shows at the next statement.
    long revision = set.revision();
    List<StoredTable> tables = new ArrayList<>();
    for (SetEntry entry : entries) {
      Loaded last = entry.loaded;
      if (last != null && last.revision() == revision) {
        tables.add(last.table());
      } else if (last != null) {
        listener.beforeReload();
        entry.loaded = null;
      }
    }
    if (tables.size() < entries.size()) {
      tables.clear();
      for (LoadedTable table : set.load(Lists.transform(entries, e -> e.member), listener)) {
        StoredTable stored = FileEntry.stored(table, types);
        entries.get(tables.size()).loaded = new Loaded(stored, revision);
        tables.add(stored);
      }
    }
    return tables;
  }
}
