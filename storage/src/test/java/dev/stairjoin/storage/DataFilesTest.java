package dev.stairjoin.storage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFilesTest {
  @TempDir Path folder;

  private String create(String name) throws IOException {
    return Files.createFile(folder.resolve(name)).toString();
  }

  private static List<String> names(String... arguments) {
    return DataFiles.resolve(List.of(arguments)).stream().map(DataFile::tableName).toList();
  }

  private static String error(String... arguments) {
    return assertThrows(StairjoinException.class, () -> names(arguments)).getMessage();
  }

  @Test
  void aFolderGivesItsDataFiles() throws IOException {
    for (String name : List.of("b.v2.TSV.GZ", "a.csv", "notes.txt", "._a.csv", "c.tar.gz")) {
      create(name);
    }
    assertThat(names(folder.toString()), contains("a", "b.v2"));
  }

  @Test
  void anExistingPathBeatsAName() throws IOException {
    String file = create("day=1.csv");
    assertThat(names(file, "other=" + file), contains("day=1", "other"));
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThat(error(folder.toString()), containsString("holds no .csv"));
    assertThat(error("t=" + folder), containsString("is a folder"));
    assertThat(
        error(folder.resolve("gone.csv").toString()), containsString("No such file or folder"));
    assertThat(error(create("t.csv"), create("T.tsv")), containsString("would be the table 'T'"));
  }
}
