package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;
import dev.stairjoin.storage.parquet.ParquetOptions;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file or a folder of part files, the name of the table that it becomes, and how to read it. */
public record DataFile(String tableName, Path path, ReadOptions options) {
  /** Takes the format from the path. */
  public DataFile(String tableName, Path path) {
    this(
        tableName,
        path,
        DataFiles.isParquet(path) || Files.isDirectory(path)
            ? ParquetOptions.DEFAULT
            : CsvOptions.DEFAULT);
  }

  public LoadedTable load(Progress progress) {
    return options.load(this, progress, Spool.unbounded());
  }
}
