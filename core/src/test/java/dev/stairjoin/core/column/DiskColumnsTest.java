package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DiskColumnsTest {
  private final Scratches files = new Scratches();
  private final SplittableRandom random = new SplittableRandom(1);

  @AfterEach
  void closeFiles() {
    files.close();
  }

  @ParameterizedTest
  @CsvSource({"true,false", "true,true", "false,false", "false,true"})
  void anExternalSortAgreesWithARankingAcrossRuns(boolean descending, boolean nullsFirst) {
    ColumnBuilder builder = new ColumnBuilder(ColumnType.LONG);
    Long[] rare = {null, Long.MIN_VALUE, Long.MAX_VALUE};
    for (int row = 0; row < 540_000; row++) {
      builder.add(random.nextInt(20) == 0 ? rare[random.nextInt(3)] : (Long) random.nextLong(5000));
    }
    Column column = builder.build();
    int[] expected = new Ranking(column, descending, nullsFirst).first(column.size());
    ExternalSort sort = new ExternalSort(column, descending, nullsFirst, files, () -> {});
    Column rows = Column.rowNumbers(column.size());
    for (Column sorted : List.of(sort.view(rows), sort.copy(rows, files))) {
      int[] actual = new int[sorted.size()];
      Arrays.setAll(actual, rank -> (int) sorted.getLong(rank));
      assertThat(Arrays.mismatch(actual, expected), is(-1));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSpilledColumnHoldsWhatAHeapColumnDoes(ColumnType type) {
    SpillingBuilder builder = new SpillingBuilder(type, 100, files);
    List<Object> values = new ArrayList<>();
    Column early = null;
    for (int row = 0; row < 10_000; row++) {
      values.add(row > 3000 && row % 7 == 0 ? null : value(type, random.nextInt(6000)));
      builder.add(values.get(row));
      early = row == 1999 ? builder.build() : early;
    }
    Column spilled = builder.build();
    Column heap = Column.of(type, values);
    assertThat(spilled.isMapped(), is(true));
    assertThat(values(spilled), is(values));
    assertThat(values(early), is(values.subList(0, 2000)));
    assertThat(spilled.stats(), is(heap.stats()));
    for (int row = 0; row < 3000; row++) {
      assertThat(spilled.code(row), is(heap.code(row)));
      assertThat(spilled.sortKey(row), is(heap.sortKey(row)));
    }
  }

  @Test
  void stringsOnDiskAreRecodedBothWays() {
    SpillingBuilder builder = new SpillingBuilder(ColumnType.STRING, 100, files);
    for (int row = 0; row < 5000; row++) {
      builder.add("é" + row);
    }
    Column disk = builder.build();
    builder.add("later");
    assertThat(builder.build().size(), is(5001));
    Column heap = Column.of(ColumnType.STRING, List.of("é4999", "later", "é0"));
    Recoder toDisk = Recoder.between(heap, disk);
    assertThat(
        List.of(toDisk.recode(0), toDisk.recode(1), toDisk.recode(2)), contains(4999L, -1L, 0L));
    Recoder toHeap = Recoder.between(disk, heap);
    assertThat(List.of(toHeap.recode(0), toHeap.recode(1)), contains(2L, -1L));
  }

  @Test
  void bytesAreReadAcrossMappings() {
    Scratch file = files.open();
    long start = (1 << 25) - 3;
    file.putZeros(start);
    file.put("straddles".getBytes(UTF_8));
    assertThat(new String(file.region().bytes(start, 9), UTF_8), is("straddles"));
    file.close();
    assertThat(files.count(), is(0));
  }

  private static Object value(ColumnType type, int n) {
    return switch (type) {
      case INT -> n - 10;
      case LONG -> (long) n << (n % 50);
      case DOUBLE -> n / 7.0 - 5;
      case STRING -> "é".repeat(n % 5) + (n == 0 ? "" : n);
      case OBJECT -> BigDecimal.valueOf(n, n % 3);
    };
  }

  private static List<Object> values(Column column) {
    return IntStream.range(0, column.size()).mapToObj(column::get).toList();
  }
}
