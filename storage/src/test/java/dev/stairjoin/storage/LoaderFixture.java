package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Loads text through a temporary file. */
abstract class LoaderFixture {
  @TempDir Path folder;

  LoadedTable load(String text) {
    return load("t.csv", text);
  }

  LoadedTable load(String name, String text) {
    return load(name, text.getBytes(UTF_8));
  }

  LoadedTable load(String name, byte[] bytes) {
    try {
      return CsvLoader.load(
          new DataFile("t", Files.write(folder.resolve(name), bytes)), Progress.NONE);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  String error(String text) {
    return error("t.csv", text.getBytes(UTF_8));
  }

  String error(String name, byte[] bytes) {
    return assertThrows(StairjoinException.class, () -> load(name, bytes)).getMessage();
  }

  static List<Object> values(LoadedTable loaded, int index) {
    Column column = loaded.table().column(index);
    assertThat(column.size(), is(loaded.table().size()));
    assertThat(column.type(), is(loaded.fields().get(index).type().columnType()));
    return IntStream.range(0, column.size()).mapToObj(column::get).toList();
  }

  /** Returns a table as in {@code a BIGINT [1, 2]; b VARCHAR [x, null]}. */
  static String show(LoadedTable loaded) {
    List<String> columns = new ArrayList<>();
    for (Field field : loaded.fields()) {
      columns.add(field.name() + " " + field.type() + " " + values(loaded, columns.size()));
    }
    return String.join("; ", columns);
  }
}
