package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;
import java.util.Set;

/**
 * Reads a delimited file without keeping the text that is unlikely to be used. Coding text in a
 * dictionary costs more than all the rest of a load.
 *
 * @param wanted the names of the columns whose text is kept, in a set that ignores letter case
 */
record CsvSkim(CsvOptions options, Set<String> wanted) implements ReadOptions {
  @Override
  public LoadedTable load(DataFile file, Progress progress, Spool spool) {
    return CsvLoader.load(
        new DataFile(file.tableName(), file.path(), options), wanted::contains, progress, spool);
  }
}
