package dev.stairjoin.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file format, with how the user wants it written. */
public interface WriteOptions {
  /** Writes rows, whose values are as {@link FieldType} says, and returns how many there were. */
  long write(
      List<Field> fields,
      Iterator<@Nullable Object[]> rows,
      OutputStream out,
      Consumer<String> warnings)
      throws IOException;
}
