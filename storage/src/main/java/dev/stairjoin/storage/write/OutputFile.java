package dev.stairjoin.storage.write;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.WriteOptions;
import dev.stairjoin.storage.parquet.ParquetOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The target of a COPY. Its name gives the format. */
public final class OutputFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;
  private final WriteOptions format;

  /** Checks the name and the options, and touches nothing. */
  public OutputFile(String name, Map<String, String> options) {
    path = DataFiles.path(name);
    if (DataFiles.isParquet(path)) {
      format = new ParquetOutput(options);
    } else if (DataFiles.isDelimited(path)) {
      format = new CsvOutput(options, DataFiles.usualSeparator(path));
    } else {
      throw new StairjoinException(
          "Cannot write " + path + ": the name must end in " + DataFiles.EXTENSIONS);
    }
  }

  /** Replaces the file and returns the number of rows. If anything throws, nothing has changed. */
  public long write(
      List<Field> fields, Iterator<@Nullable Object[]> rows, Consumer<String> warnings) {
    List<String> notes = new ArrayList<>();
    try (Replacement file = new Replacement(path)) {
      long count;
      try (OutputStream bytes = file.open();
          OutputStream out =
              DataFiles.isGzip(path)
                  ? new GZIPOutputStream(bytes, BUFFER_BYTES)
                  : new BufferedOutputStream(bytes, BUFFER_BYTES)) {
        count = format.write(fields, rows, out, notes::add);
      }
      file.commit();
      notes.forEach(note -> warnings.accept(path + ": " + note));
      return count;
    } catch (IOException e) {
      throw new StairjoinException("Cannot write " + path + ": " + reason(e), e);
    }
  }

  /** The message of a file system's fault would name the temporary file. */
  private static @Nullable String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "its folder does not exist";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
  }
}
