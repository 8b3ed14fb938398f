package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.sql.FileCall;
import dev.stairjoin.storage.database.Database;
import java.util.ArrayList;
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

  private final List<TableSet> sets = new ArrayList<>();
  private final Consumer<String> accessGuard;
  private @Nullable FileCalls calls;

  /** Opens a URL's sources. {@code accessGuard} may refuse the function that it is told of. */
  public Catalog(List<String> sources, Consumer<String> accessGuard) {
    this.accessGuard = accessGuard;
    try {
      Sources.addTo(this, sources);
    } catch (RuntimeException e) {
      clear();
      throw e;
    }
  }

  /** Takes on the closing of a set of tables. */
  void own(TableSet set) {
    sets.add(set);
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

  /** Returns the entry that had the name before, if any. */
  public @Nullable Entry put(Entry entry) {
    return entries.put(entry.name(), entry);
  }

  public void remove(Entry entry) {
    entries.remove(entry.name());
  }

  public synchronized void clear() {
    calls = null;
    entries.clear();
    databases.values().forEach(Database::close);
    databases.clear();
    sets.forEach(TableSet::close);
    sets.clear();
  }
}
