package dev.stairjoin.storage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest extends LoaderFixture {
  private LoadedTable column(String cells) {
    return load("v;n\n" + cells.replace("|", ";x\n") + ";x\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {
        "1||-3|+4|−5 -> BIGINT [1, null, -3, 4, -5]",
        "999999999999999999|NA|null|\\N -> BIGINT [999999999999999999, null, null, null]",
        "1|.5|2.|1e3|-1.5E-2 -> DOUBLE [1.0, 0.5, 2.0, 1000.0, -0.015]",
        "NaN|-Infinity|inf|1 -> DOUBLE [NaN, -Infinity, Infinity, 1.0]",
        "1,234.5|25,000 -> DOUBLE [1234.5, 25000.0]",
        "1.234,5|1.234|1,5e2 -> DOUBLE [1234.5, 1234.0, 150.0]",
        "1,234,567|1,234 -> BIGINT [1234567, 1234]",
        "TRUE|false|n/a -> BOOLEAN [true, false, null]",
        "NA|NA -> VARCHAR [NA, NA]",
        "| -> VARCHAR [null, null]"
      })
  void infersTypes(String cells, String expected) {
    LoadedTable table = column(cells);
    assertThat(table.fields().get(0).type() + " " + values(table, 0), is(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "007",
        "1234567890123456789",
        "+441234567890",
        "192.168.100.200",
        "1.5f",
        "0x1p3",
        "1e999",
        "1e",
        ".",
        "-",
        "1.2.3",
        "12,34,56",
        "2024-02-30",
        "1/2/24",
        "2024-01-01 24:00",
        "2024-01-01 10:00:00.0001",
        "2024-01-01T10:00+02:00"
      })
  void keepsAsText(String cell) {
    assertThat(values(column(cell), 0), contains(cell));
    assertThat(values(column("1.50|NA| 2|" + cell), 0), contains("1.50", "NA", " 2", cell));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-01-31",
        "2024/1/31",
        "31/01/2024",
        "1/31/2024",
        "31.01.2024",
        "31 Jan 2024",
        "31-JAN-2024",
        "January 31, 2024"
      })
  void readsDatesAndTimes(String date) {
    assertThat(values(column(date), 0), contains((int) LocalDate.of(2024, 1, 31).toEpochDay()));
    long midnight = Instant.parse("2024-01-31T00:00:00Z").toEpochMilli();
    assertThat(
        values(column(date + "|" + date + "T00:00:01.25Z|" + date + " 1:00 PM"), 0),
        contains(midnight, midnight + 1250, midnight + 13 * 3_600_000));
  }

  @Test
  void doublesAreCorrectlyRounded() {
    Random random = new Random(1);
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      cells.add(
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(60), 1 + random.nextInt(20))
              .toPlainString());
    }
    assertThat(
        values(column(String.join("|", cells)), 0),
        is(cells.stream().map(Double::valueOf).toList()));
  }

  @Test
  void otherColumnsOrTheSeparatorDecideDoubtfulValues() {
    assertThat(values(load("a;b\n1.234;0,5\n"), 0), contains(1234L));
    assertThat(values(load("a;b\n1.234;0.5\n"), 0), contains(1.234));
    assertThat(values(load("a,b\n1.234,x\n"), 0), contains(1.234));
    assertThat(values(load("a,b\n\"1,234\",x\n"), 0), contains(1234L));
    assertThat(values(load("a,b\n\"1,234\",\"0,5\"\n"), 0), contains(1.234));
    assertThat(values(load("a,b\n\"1,2\",0.5\n"), 0), contains("1,2"));
    assertThat(values(load("a,b\n1/2/1970,1/31/1970\n"), 0), contains(1));
  }

  @Test
  void ambiguousValuesAreRefused() {
    assertThat(
        error("a;b\n1;x\n1.234;y\n"), containsString("line 3: '1.234' in column 'a' is ambiguous"));
    assertThat(
        error("a,b\n01/02/2024,x\n"),
        containsString("line 2: '01/02/2024' in column 'a' is ambiguous"));
  }

  @Test
  void aStrayValueAmongNumbersIsReported() {
    assertThat(
        column("1|NA|2|#DIV/0!").warnings(),
        contains(containsString("column 'v' is read as text, because row 4 holds '#DIV/0!'")));
    assertThat(column("a|b|Total").warnings(), contains(containsString("looks like a total")));
    assertThat(column("a|b|1").warnings(), empty());
  }
}
