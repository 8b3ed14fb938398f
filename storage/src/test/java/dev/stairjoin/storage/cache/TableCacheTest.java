package dev.stairjoin.storage.cache;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.storage.CsvLoader;
import dev.stairjoin.storage.CsvOptions;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCacheTest {
  private static final int ROWS = 12_000;

  @TempDir Path root;
  private Path source;
  private CacheFolder folder;
  private int reads;

  @BeforeEach
  void writeSource() throws IOException {
    folder = new CacheFolder(root.resolve("cache"), 1 << 30);
    source = write("t.csv");
  }

  /** Several chunks, with columns whose type shows only on the last row. */
  private Path write(String name) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder("id,name,flag,day,late_real,late_text,nothing,conf\n");
    for (int row = 0; row < ROWS; row++) {
      text.append(row * 1_000_003L).append(row % 11 == 0 ? "," : ",é" + random.nextInt(9000));
      text.append(',').append(row % 3 == 0).append(",2024-01-").append(10 + row % 20);
      text.append(',').append(row).append(',').append(row % 50).append(",,");
      text.append(row % 13 == 0 ? "" : "0." + random.nextInt(100)).append('\n');
    }
    return Files.writeString(root.resolve(name), text + "1,a,true,2024-01-01,0.5,word,,1\n");
  }

  private TableCache.Loaded load(Path file, long budget, Runnable afterReading) {
    return new TableCache(folder, budget)
        .load(
            file,
            "",
            () -> {},
            spool -> {
              reads++;
              LoadedTable table =
                  CsvOptions.DEFAULT.load(new DataFile("t", file), Progress.NONE, spool);
              afterReading.run();
              return table;
            });
  }

  private LoadedTable load(Path file) {
    return load(file, 200_000, () -> {}).contents();
  }

  private LoadedTable plain() {
    return CsvLoader.load(new DataFile("t", source), Progress.NONE);
  }

  private static List<List<Object>> rows(Table table) {
    return IntStream.range(0, table.size())
        .mapToObj(row -> table.columns().stream().<Object>map(column -> column.get(row)).toList())
        .toList();
  }

  private Path copy() throws IOException {
    return folder.list().get(0).file();
  }

  private void editInPlace() {
    try {
      FileTime modified = Files.getLastModifiedTime(source);
      Files.writeString(source, Files.readString(source).replace("word", "ward"));
      Files.setLastModifiedTime(source, modified);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aCopyHoldsTheSameTableAndItsOrder() throws IOException {
    LoadedTable expected = plain();
    load(source);
    LoadedTable again = load(source, Long.MAX_VALUE, () -> {}).contents();
    assertThat(reads, is(1));
    assertThat(again.table().isMapped(), is(true));
    assertThat(again.fields(), is(expected.fields()));
    assertThat(again.warnings(), is(expected.warnings()));
    assertThat(rows(again.table()), is(rows(expected.table())));
    List<List<Object>> sorted = new ArrayList<>(rows(expected.table()));
    sorted.sort(Comparator.comparing(row -> row.get(7) == null ? 1 : -(Double) row.get(7)));
    assertThat(rows(again.table().column(7).storedOrder().of(again.table())), is(sorted));
    assertThat(
        PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.path())),
        is("rwx------"));
    assertThat(
        PosixFilePermissions.toString(Files.getPosixFilePermissions(copy())), is("rw-------"));
  }

  @Test
  void aFileThatFitsTouchesNoFolder() {
    assertThat(load(source, 1 << 30, () -> {}).contents().table().isMapped(), is(false));
    assertThat(Files.exists(folder.path()), is(false));
  }

  @Test
  void anEditThatKeepsSizeAndTimeIsNoticed() throws IOException {
    TableCache.Loaded before = load(source, 0, () -> {});
    assertThat(before.intact().getAsBoolean(), is(true));
    editInPlace();
    assertThat(before.intact().getAsBoolean(), is(false));
    assertThat(load(source).table().column(5).get(ROWS), is("ward"));
    assertThat(folder.list(), hasSize(1));
  }

  @Test
  void anEditDuringTheBuildIsAnError() throws IOException {
    Exception e = assertThrows(StairjoinException.class, () -> load(source, 0, this::editInPlace));
    assertThat(e.getMessage(), containsString("changed while it was read"));
    assertThat(folder.list(), is(empty()));
  }

  @Test
  void aTruncatedCopyIsRebuilt() throws IOException {
    load(source);
    byte[] whole = Files.readAllBytes(copy());
    int[] lengths = {0, 4, 4104, whole.length / 2, whole.length - 4100, whole.length - 1};
    for (int length : lengths) {
      Files.write(copy(), Arrays.copyOf(whole, length));
      assertThat(load(source).table().size(), is(ROWS + 1));
    }
    assertThat(reads, is(1 + lengths.length));
  }

  @Test
  void aFlippedByteNeverGivesAWrongRow() throws IOException {
    Table first = load(source).table();
    List<List<Object>> stored = rows(first);
    List<List<Object>> sorted = rows(first.column(7).storedOrder().of(first));
    Path copy = copy();
    byte[] whole = Files.readAllBytes(copy);
    int refused = 0;
    for (int at = whole.length - 1; at >= 0; at -= whole.length / 16) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      Files.deleteIfExists(copy);
      Files.write(copy, flipped);
      TableCache.Loaded loaded = load(source, 0, () -> {});
      Table table = loaded.contents().table();
      try {
        assertThat(rows(table).equals(stored), is(true));
        assertThat(rows(table.column(7).storedOrder().of(table)).equals(sorted), is(true));
      } catch (StairjoinException e) {
        refused++;
        assertThat(e.getMessage(), containsString("was damaged"));
        assertThat(loaded.intact().getAsBoolean(), is(false));
        assertThat(Files.exists(copy), is(false));
      }
    }
    assertThat(refused, is(greaterThan(8)));
  }

  @Test
  void theLeastRecentlyUsedCopyGoesFirst() throws IOException {
    load(source);
    folder = new CacheFolder(folder.path(), Files.size(copy()) * 5 / 2);
    load(write("second.csv"));
    load(source);
    load(write("third.csv"));
    assertThat(
        folder.list().stream().map(CacheFolder.Copy::source).toList(),
        contains(endsWith("third.csv"), endsWith("t.csv")));
  }

  @Test
  void aCopyOverTheCapIsNotKept() throws IOException {
    folder = new CacheFolder(folder.path(), 1000);
    LoadedTable loaded = load(source);
    assertThat(loaded.warnings(), hasItem(containsString("stairjoin.cache.megabytes")));
    assertThat(rows(loaded.table()), is(rows(plain().table())));
    assertThat(folder.path().toFile().list().length, is(0));
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyAWarning() {
    folder = new CacheFolder(source.resolve("cache"), 1 << 30);
    LoadedTable loaded = load(source);
    assertThat(loaded.warnings(), hasItem(containsString("no copy is kept")));
    assertThat(rows(loaded.table()), is(rows(plain().table())));
  }

  @Test
  void aFolderThatOthersCanWriteIsNotTrusted() throws IOException {
    load(source);
    Files.setPosixFilePermissions(folder.path(), PosixFilePermissions.fromString("rwxrwxrwx"));
    load(source);
    assertThat(reads, is(2));
    assertThat(folder.isPrivate(), is(true));
  }
}
