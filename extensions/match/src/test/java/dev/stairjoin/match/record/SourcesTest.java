package dev.stairjoin.match.record;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
  @TempDir Path folder;

  @Test
  void valuesStayAsWritten() throws IOException {
    Source source = read("Name;ID;zip;born\nMill;007;01234;01/02/2003\nOak;7;;\n", null);
    assertThat(source.columns(), contains("Name", "zip", "born"));
    assertThat(
        source.entries(),
        contains(
            new Entry("007", List.of("Mill", "01234", "01/02/2003")),
            new Entry("7", List.of("Oak", "", ""))));
  }

  @ParameterizedTest
  @CsvSource({"'chain_id,hotelId,name', h1", "'chain_id,code,name', 1"})
  void theDefaultIdIsUniqueAndSoNamedOrElseTheRow(String header, String id) throws IOException {
    assertThat(read(header + "\nc,h1,Mill\nc,h2,Oak\n", null).entries().get(0).id(), is(id));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "id,name/a,x/b,y/a,z | | the id 'a' is repeated in the column 'id', in records 1 and 3",
        "id,name/a,x/,y | | record 2 has no id in the column 'id'",
        "id,name/a,x | sku | has no column 'sku' for --id. It has id, name"
      })
  void badIdsAreRefused(String lines, String id, String message) {
    Exception e = assertThrows(StairjoinException.class, () -> read(lines.replace('/', '\n'), id));
    assertThat(e.getMessage(), containsString(message));
  }

  @Test
  void aFingerprintFollowsTheContentAlone() throws IOException {
    String original = fingerprint("id,name,town\n1,Mill,Bree\n");
    assertThat(fingerprint("TOWN,note,id,Name\nBree,,9,Mill \n"), is(original));
    assertThat(fingerprint("id,name,town\n1,Bree,Mill\n"), not(original));
  }

  @Test
  void columnsAreAlignedByNameKindAndWords() {
    Records records =
        Lists.records(
            "id|Name|Post Code|tel|area|stars\na|Old Mill|AB1|555-0101|North Downs|3",
            "id|where|phone|postcode|hotel\nb|North Downs|555 0101|AB1|Ivy Bush");
    assertThat(
        records.attributes().stream().map(Attribute::positions).toList(),
        contains(List.of(0, 3), List.of(1, 2), List.of(2, 1), List.of(3, 0), List.of(4, -1)));
  }

  @Test
  void onChoosesAndPairsColumns() {
    List<Source> sources = Lists.records("id|note|a\n1|x|y", "id|b|note\n2|y|x").sources();
    assertThat(
        Records.of(sources, List.of("A=b")).attributes(),
        contains(
            new Attribute("a", List.of(1, 0), true), new Attribute("note", List.of(0, 1), false)));
    Exception e = assertThrows(StairjoinException.class, () -> Records.of(sources, List.of("a")));
    assertThat(e.getMessage(), containsString("file1 has no column 'a' for --on. It has b, note"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "firstName | Ann | GIVEN_NAME",
        "E-mail address | none given | KEY",
        "Hotel Name | Old Mill | NAME",
        "long | very | TEXT",
        "x | (020) 7946 0000 | PHONE",
        "x | 12 Mill Lane | ADDRESS",
        "x | 51.5007, -0.1246 | POINT",
        "x | $12.50 | NUMBER",
        "x | 2001-02-03 | DATE"
      })
  void kindsFollowHeadersAndValues(String header, String value, Kind kind) {
    assertThat(Kind.of(header, List.of(value)), is(kind));
  }

  private String fingerprint(String text) throws IOException {
    Source source = read(text, null);
    return source.fingerprint(source.entries().get(0));
  }

  private Source read(String text, String id) throws IOException {
    Path file = Files.writeString(folder.resolve("list.csv"), text);
    return Sources.read(List.of(file.toString()), id, Progress.NONE).get(0);
  }
}
