package dev.stairjoin.storage.parquet;

import dev.stairjoin.core.column.Spool;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Options;
import dev.stairjoin.storage.Progress;
import dev.stairjoin.storage.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code READ_PARQUET}.
 *
 * @param binaryAsText whether bytes of no stated type are UTF-8, as in files from older Hive
 * @param columns the places of the columns to load, or null for all
 */
public record ParquetOptions(boolean binaryAsText, @Nullable List<Integer> columns)
    implements ReadOptions {
  public static final ReadOptions DEFAULT = new ParquetOptions(false, null);

  public static ReadOptions of(Map<String, String> values) {
    return new ParquetOptions(
        new Options("READ_PARQUET", values, "binary_as_text").isOn("binary_as_text"), null);
  }

  /** A column costs no more later than now, so none is loaded on a guess. */
  @Override
  public ReadOptions skimming(@Nullable Set<String> likely) {
    return only(List.of());
  }

  @Override
  public ReadOptions only(List<Integer> wanted) {
    return new ParquetOptions(binaryAsText, List.copyOf(wanted));
  }

  boolean loads(int column) {
    return columns == null || columns.contains(column);
  }

  @Override
  public LoadedTable load(DataFile file, Progress progress, Spool spool) {
    return ParquetLoader.load(file, this, progress, spool);
  }
}
