package dev.stairjoin.storage;

import static java.util.Arrays.asList;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of many chunks. */
class LargeFileTest extends LoaderFixture {
  private static final int ROWS = 60_000;

  @ParameterizedTest
  @CsvSource({"0,false", "1,false", "2,false", "0,true"})
  void chunksEndBetweenRecords(int lineEnd, boolean padded) {
    String end = List.of("\n", "\r\n", "\r").get(lineEnd);
    String separator = padded ? ", " : ",";
    String[] parts = {"x", ",", "\"", end, "é", "😀"};
    Random random = new Random(lineEnd);
    StringBuilder text = new StringBuilder("a" + separator + "b" + end);
    List<Object> expected = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      int length = row % 20_000 == 100 ? 400_000 : 1 + random.nextInt(9);
      String value =
          String.join("", random.ints(length, 0, parts.length).mapToObj(p -> parts[p]).toList());
      expected.add(value);
      text.append(row % 7 == 0 ? "5\" disk" : "y").append(separator);
      text.append('"').append(value.replace("\"", "\"\"")).append('"').append(end);
    }
    assertThat(values(load(text.toString()), 1), is(expected));
    long lines = text.toString().lines().count();
    assertThat(
        error(text + "ragged" + end + text + "1,2,3"),
        containsString("line " + (lines + 1) + ": the row has 1 field"));
  }

  @Test
  void theLastRowCanChangeEveryType() {
    StringBuilder text = new StringBuilder("text,real,long,day,time,late\n");
    text.append("1.50,1,1,1/2/1970,1970-01-02,\n".repeat(ROWS));
    LoadedTable table = load(text + "x,0.5,5000000000,1/31/1970,1970-01-01 00:00:01,true\n");
    List<Object> first = asList("1.50", 1.0, 1L, 1, 86_400_000L, null);
    List<Object> last = asList("x", 0.5, 5_000_000_000L, 30, 1000L, true);
    for (int c = 0; c < first.size(); c++) {
      assertThat(values(table, c).subList(0, ROWS), is(Collections.nCopies(ROWS, first.get(c))));
      assertThat(values(table, c).get(ROWS), is(last.get(c)));
    }
  }

  @Test
  void progressRisesAndEndsAtTheTotal() throws IOException {
    Path file =
        Files.writeString(folder.resolve("t.csv"), "a,b\n" + "123456,0.123456\n".repeat(5 * ROWS));
    List<Long> done = new ArrayList<>();
    CsvLoader.load(new DataFile("t", file), (table, doneBytes, totalBytes) -> done.add(doneBytes));
    assertThat(done, is(done.stream().sorted().toList()));
    assertThat(done.indexOf(Files.size(file)), is(done.size() - 1));
  }

  @ParameterizedTest
  @CsvSource({
    "nl27k/facts.tsv.gz, 175424",
    "cn15k/facts.tsv.gz, 241158",
    "reuters-21578/documents.tsv.gz, 21578",
    "zomato/restaurants.csv.gz, 9551",
    "abt-buy/abt.csv, 1076",
    "crowd-product/answers.csv, 24945"
  })
  void publicDataLoadsWhole(String file, int rows) {
    String data = System.getProperty("stairjoin.data");
    assumeTrue(data != null, "Set stairjoin.data to the folder of the public data sets");
    assertThat(
        CsvLoader.load(new DataFile("t", Path.of(data, file)), Progress.NONE).table().size(),
        is(rows));
  }
}
