package dev.stairjoin.storage;

import dev.stairjoin.core.StairjoinException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Turns the arguments {@code FILE}, {@code FOLDER} and {@code name=FILE} into named tables. */
public final class DataFiles {
  public static final String EXTENSIONS = ".csv, .tsv, .csv.gz, .tsv.gz or .parquet";

  private static final String GZIP = ".gz";

  private DataFiles() {}

  /** Returns the tables in the order of the arguments, and a folder's in the order of its names. */
  public static List<DataFile> resolve(List<String> arguments) {
    List<DataFile> files = new ArrayList<>();
    for (String argument : arguments) {
      files.addAll(resolveOne(argument));
    }
    Map<String, DataFile> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (DataFile file : files) {
      DataFile other = byName.put(file.tableName(), file);
      if (other != null) {
        throw new StairjoinException(
            "Both %s and %s would be the table '%s'. Give one another name, as in name=FILE"
                .formatted(other.path(), file.path(), file.tableName()));
      }
    }
    return List.copyOf(files);
  }

  /** Returns whether a file's name, less any {@code .gz}, ends in an extension such as ".tsv". */
  private static boolean hasExtension(Path file, String extension) {
    return endsWith(withoutGzip(file), extension);
  }

  public static boolean isDelimited(Path file) {
    return hasExtension(file, ".csv") || hasExtension(file, ".tsv");
  }

  public static boolean isParquet(Path file) {
    return endsWith(String.valueOf(file.getFileName()), ".parquet");
  }

  public static char usualSeparator(Path file) {
    return hasExtension(file, ".tsv") ? '\t' : ',';
  }

  public static boolean isGzip(Path file) {
    return endsWith(String.valueOf(file.getFileName()), GZIP);
  }

  private static List<DataFile> resolveOne(String argument) {
    Path path = path(argument);
    if (Files.isDirectory(path)) {
      return isOneTable(path)
          ? List.of(new DataFile(stem(path.toAbsolutePath().normalize()), path))
          : list(path);
    }
    int equals = argument.indexOf('=');
    if (equals <= 0 || Files.exists(path)) {
      return List.of(new DataFile(stem(existing(path)), path));
    }
    Path file = existing(path(argument.substring(equals + 1)));
    if (Files.isDirectory(file) && !holdsParts(file)) {
      throw new StairjoinException(
          file + " is a folder, and name=FILE names a single file or a folder of Parquet files");
    }
    return List.of(new DataFile(argument.substring(0, equals), file));
  }

  private static List<DataFile> list(Path folder) {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (!withoutGzip(entry).startsWith(".") && isTable(entry)) {
          paths.add(entry);
        }
      }
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
    if (paths.isEmpty()) {
      throw new StairjoinException("The folder " + folder + " holds no " + EXTENSIONS + " file");
    }
    Collections.sort(paths);
    List<DataFile> files = new ArrayList<>();
    for (Path path : paths) {
      files.add(new DataFile(stem(path), path));
    }
    return files;
  }

  private static boolean isTable(Path entry) {
    return Files.isDirectory(entry)
        ? Files.isReadable(entry) && isOneTable(entry)
        : Files.isRegularFile(entry) && (isDelimited(entry) || isParquet(entry));
  }

  private static boolean isOneTable(Path folder) {
    try {
      return PartFiles.isOneTable(folder);
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  private static boolean holdsParts(Path folder) {
    try {
      return !PartFiles.of(folder).isEmpty();
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  public static StairjoinException unreadable(Path path, IOException e) {
    String cause = e.getMessage();
    if (e instanceof NoSuchFileException) {
      cause = "no such file";
    } else if (e instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (e instanceof CharacterCodingException) {
      cause = "its bytes are not valid in the given encoding";
    } else if (e instanceof EOFException) {
      cause = "the gzip data is cut short";
    }
    return new StairjoinException("Cannot read " + path + ": " + cause, e);
  }

  public static Path path(String text) {
    if (text.isEmpty()) {
      throw new StairjoinException("The name of a file is empty");
    }
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new StairjoinException("Not a valid path: " + e.getMessage(), e);
    }
  }

  private static Path existing(Path path) {
    if (!Files.exists(path)) {
      throw new StairjoinException("No such file or folder: " + path);
    }
    return path;
  }

  private static String stem(Path file) {
    String name = withoutGzip(file);
    int dot = name.lastIndexOf('.');
    return dot > 0 ? name.substring(0, dot) : name;
  }

  private static String withoutGzip(Path file) {
    String name = String.valueOf(file.getFileName());
    return isGzip(file) ? name.substring(0, name.length() - GZIP.length()) : name;
  }

  private static boolean endsWith(String name, String suffix) {
    return name.toLowerCase(Locale.ROOT).endsWith(suffix);
  }
}
