package dev.stairjoin.jdbc.catalog;

import com.google.common.cache.CacheBuilder;
import dev.stairjoin.sql.FileCall;
import dev.stairjoin.storage.CsvOptions;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.ReadOptions;
import dev.stairjoin.storage.parquet.ParquetOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files that READ_CSV and READ_PARQUET have named. One file under the same options is one
 * entry, however its path is spelled and even if the URL named it, so that its rows have one
 * identity.
 */
final class FileCalls {
  /** An entry that no plan uses gives way when the heap runs short. */
  private final Map<String, FileEntry> entries =
      CacheBuilder.newBuilder().softValues().<String, FileEntry>build().asMap();

  synchronized @Nullable Entry find(String name, List<Entry> named) {
    FileCall call = FileCall.ofTableName(name);
    if (call == null) {
      return entries.get(name);
    }
    Path path = DataFiles.path(call.path());
    ReadOptions options =
        call.function().equals(FileCall.CSV)
            ? CsvOptions.of(call.options())
            : ParquetOptions.of(call.options());
    List<Entry> candidates = new ArrayList<>(named);
    // Links can come to name one file after the fact, and then the same entry must always win.
    candidates.addAll(new TreeMap<>(entries).values());
    for (Entry candidate : candidates) {
      if (candidate instanceof FileEntry file
          && file.options().equals(options)
          && isSameFile(file.path(), path)) {
        return file;
      }
    }
    // Names of tables match in any letter case, and paths do not.
    String unique = name;
    for (int copy = 2; entries.keySet().stream().anyMatch(unique::equalsIgnoreCase); copy++) {
      unique = name + "#" + copy;
    }
    FileEntry entry = new FileEntry(new DataFile(unique, path, options));
    entries.put(unique, entry);
    return entry;
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      // The loader will say what is wrong with the path.
      return false;
    }
  }
}
