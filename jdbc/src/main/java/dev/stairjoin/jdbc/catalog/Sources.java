package dev.stairjoin.jdbc.catalog;

import com.google.common.collect.Lists;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.jdbc.spi.TableSets;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a catalog from the sources of a URL: files, folders, and what an extension can open. */
final class Sources {
  /** The {@code name=} of a source. A JDBC URL has a colon before its first equals sign. */
  private static final Pattern NAMED = Pattern.compile("(?s)([^=:]+)=(.+)");

  private static final List<TableSets> PROVIDERS =
      Lists.newArrayList(ServiceLoader.load(TableSets.class, TableSets.class.getClassLoader()));

  private Sources() {}

  static void addTo(Catalog catalog, List<String> sources) {
    List<String> files = new ArrayList<>();
    for (String source : sources) {
      if (!addSet(catalog, source)) {
        files.add(source);
      }
    }
    for (DataFile file : DataFiles.resolve(files)) {
      add(catalog, new FileEntry(file), file.path().toString());
    }
  }

  private static boolean addSet(Catalog catalog, String source) {
    Matcher named = NAMED.matcher(source);
    boolean hasName = named.matches() && !new File(source).exists();
    for (TableSets provider : PROVIDERS) {
      TableSet set = provider.open(hasName ? named.group(2) : source);
      if (set != null) {
        catalog.own(set);
        for (String member : set.names()) {
          add(
              catalog,
              new SetEntry(hasName ? named.group(1) + "_" : "", set, member),
              set.location());
        }
        return true;
      }
    }
    return false;
  }

  private static void add(Catalog catalog, Entry entry, String location) {
    if (catalog.put(entry) instanceof SetEntry other) {
      throw new StairjoinException(
          "Both %s and %s have the table '%s'. Give one a name, as in name=FILE"
              .formatted(other.location(), location, entry.name()));
    }
  }
}
