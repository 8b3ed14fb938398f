package dev.stairjoin.storage.parquet;

import dev.stairjoin.core.column.Spool;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Options;
import dev.stairjoin.storage.Progress;
import dev.stairjoin.storage.ReadOptions;
import java.util.Map;

/**
 * The options of {@code READ_PARQUET}.
 *
 * @param binaryAsText whether bytes of no stated type are UTF-8, as in files from older Hive
 */
public record ParquetOptions(boolean binaryAsText) implements ReadOptions {
  public static final ReadOptions DEFAULT = new ParquetOptions(false);

  public static ReadOptions of(Map<String, String> values) {
    return new ParquetOptions(
        new Options("READ_PARQUET", values, "binary_as_text").isOn("binary_as_text"));
  }

  @Override
  public LoadedTable load(DataFile file, Progress progress, Spool spool) {
    return ParquetLoader.load(file, this, progress, spool);
  }
}
