package dev.stairjoin.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table that Spark, Hive, DuckDB and others have written as a folder of Parquet files. */
public final class PartFiles {
  /** This also ends a walk through a cycle of links. */
  private static final int MAX_DEPTH = 16;

  private PartFiles() {}

  /** Returns the Parquet files at any depth of a folder, in order, or else the path itself. */
  public static List<Path> of(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    List<Path> parts = new ArrayList<>();
    collect(path, 0, parts);
    return parts;
  }

  /** Returns whether a log, and not the folder's contents, says which parts are current. */
  public static boolean hasLog(Path folder) throws IOException {
    Path metadata = folder.resolve("metadata");
    return Files.isDirectory(folder.resolve("_delta_log"))
        || Files.isDirectory(folder.resolve(".hoodie"))
        || (Files.isDirectory(metadata)
            && visible(metadata).stream()
                .anyMatch(file -> file.toString().endsWith(".metadata.json")));
  }

  /** Returns whether a folder is plainly one table, and not a collection of tables. */
  static boolean isOneTable(Path folder) throws IOException {
    boolean marked = DataFiles.isParquet(folder) || Files.exists(folder.resolve("_SUCCESS"));
    boolean parts = false;
    for (Path entry : visible(folder)) {
      String name = String.valueOf(entry.getFileName());
      if (Files.isDirectory(entry)) {
        parts |= name.indexOf('=') > 0;
      } else if (DataFiles.isDelimited(entry)
          || (DataFiles.isParquet(entry) && !marked && !isNamedAsPart(name))) {
        return false;
      } else {
        parts |= DataFiles.isParquet(entry);
      }
    }
    return (marked || parts) && !of(folder).isEmpty();
  }

  /** As in part-00000-..., part.0, data_0 and 00000000. TPC-H's part.parquet is a table. */
  private static boolean isNamedAsPart(String name) {
    return name.matches("(?s)part[-._]\\d.*|data_\\d{1,3}\\..*|0\\d{3}.*|\\p{XDigit}{32}.*");
  }

  private static void collect(Path folder, int depth, List<Path> parts) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("its folders are nested more than " + MAX_DEPTH + " deep");
    }
    for (Path entry : visible(folder)) {
      if (Files.isDirectory(entry)) {
        collect(entry, depth + 1, parts);
      } else if (DataFiles.isParquet(entry)
          || String.valueOf(entry.getFileName()).matches("\\d{6}_\\d+(_copy_\\d+)?|part-[^.]+")) {
        parts.add(entry);
      }
    }
  }

  /** Leaves out checksums, markers and work in progress, whose names start with . or _. */
  private static List<Path> visible(Path folder) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (!name.startsWith(".") && (!name.startsWith("_") || name.contains("="))) {
          paths.add(entry);
        }
      }
    }
    Collections.sort(paths);
    return paths;
  }
}
