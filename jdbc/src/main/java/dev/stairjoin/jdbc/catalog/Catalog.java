package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.sql.FileCall;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.database.Database;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files, tables, views and databases by name, in any letter case. */
public final class Catalog {
  private final Map<String, Entry> entries =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Database> databases =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Consumer<String> accessGuard;
  private @Nullable FileCalls calls;

  /** Creates a catalog. {@code accessGuard} may refuse the function that it is told of. */
  public Catalog(List<DataFile> files, Consumer<String> accessGuard) {
    this.accessGuard = accessGuard;
    for (DataFile file : files) {
      put(new FileEntry(file));
    }
  }

  public @Nullable Entry find(String name) {
    if (!FileCall.isCall(name)) {
      return entries.get(name);
    }
    accessGuard.accept(name.substring(0, name.indexOf('(')));
    return calls().find(name, entries());
  }

  private synchronized FileCalls calls() {
    if (calls == null) {
      calls = new FileCalls();
    }
    return calls;
  }

  /** Returns the entries in the order of their names. */
  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  /** The attached databases, by name. */
  public Map<String, Database> databases() {
    return databases;
  }

  public void put(Entry entry) {
    entries.put(entry.name(), entry);
  }

  public void remove(Entry entry) {
    entries.remove(entry.name());
  }

  public synchronized void clear() {
    calls = null;
    entries.clear();
    databases.values().forEach(Database::close);
    databases.clear();
  }
}
