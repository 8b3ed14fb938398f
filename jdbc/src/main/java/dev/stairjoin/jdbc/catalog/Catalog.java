package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.storage.DataFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Files, tables and views by name, in any letter case. */
public final class Catalog {
  private final Map<String, Entry> entries =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

  public Catalog(List<DataFile> files) {
    for (DataFile file : files) {
      put(new FileEntry(file));
    }
  }

  public @Nullable Entry find(String name) {
    return entries.get(name);
  }

  /** Returns the entries in the order of their names. */
  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  public void put(Entry entry) {
    entries.put(entry.name(), entry);
  }

  public void remove(Entry entry) {
    entries.remove(entry.name());
  }

  public void clear() {
    entries.clear();
  }
}
