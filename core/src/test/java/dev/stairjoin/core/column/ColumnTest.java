package dev.stairjoin.core.column;

import static java.util.Arrays.asList;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTest {
  private static List<Object> values(Column column) {
    return IntStream.range(0, column.size()).mapToObj(column::get).toList();
  }

  private static List<Column> samples() {
    return List.of(
        Column.of(ColumnType.INT, asList(3, null, -1, 3)),
        Column.of(ColumnType.LONG, asList(3L, null, -1L, 3L)),
        Column.of(ColumnType.LONG, asList(3L, null, Long.MIN_VALUE, 3L)),
        Column.of(ColumnType.DOUBLE, asList(Double.NaN, null, -0.5, Double.NaN)),
        Column.of(ColumnType.STRING, asList("é", null, "", "é")),
        Column.of(
            ColumnType.OBJECT,
            asList(new BigDecimal("1.0"), null, BigDecimal.ZERO, new BigDecimal("1.00"))));
  }

  @Test
  void valuesKeepTheirClass() {
    assertThat(values(samples().get(0)), is(asList(3, null, -1, 3)));
    assertThat(values(samples().get(1)), is(asList(3L, null, -1L, 3L)));
    assertThat(values(samples().get(2)), is(asList(3L, null, Long.MIN_VALUE, 3L)));
    assertThat(samples().get(5).get(3), is(new BigDecimal("1.00")));
  }

  @Test
  void equalValuesShareCodeAndSortKey() {
    for (Column column : samples()) {
      long[] codes = new long[4];
      column.codes(new int[] {1, 3, 2, 0}, 1, 4, codes);
      assertArrayEquals(new long[] {0, column.code(0), column.code(2), column.code(3)}, codes);
      assertThat(column.code(0) == column.code(2), is(false));
      assertThat(column.sortKey(0), is(column.sortKey(3)));
      assertThat(column.sortKey(2), lessThan(column.sortKey(0)));
    }
  }

  @Test
  void gathersViewsAndConcatenationsAgree() {
    int[] rows = {2, 1, 3, 0};
    for (Column column : samples()) {
      List<Object> expected = asList(column.get(2), null, column.get(3));
      assertThat(values(column.gather(rows, 3)), is(expected));
      assertThat(values(column.view(rows, 3)), is(expected));
      assertThat(column.view(rows, 3).gather(rows, 1).get(0), is(column.get(3)));
      Column both = Column.concat(column.type(), List.of(column.view(rows, 3), column));
      assertThat(values(both).subList(0, 3), is(expected));
      assertThat(values(both).subList(3, 7), is(values(column)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LONG", "DOUBLE", "STRING", "OBJECT"})
  void snapshotsOutliveAppends(ColumnType type) {
    ColumnBuilder builder = new ColumnBuilder(type);
    List<Object> added = new ArrayList<>();
    List<Column> snapshots = new ArrayList<>();
    for (long i = 0; i < 4000; i++) {
      Object value =
          switch (type) {
            case STRING -> "s" + i;
            case DOUBLE -> (double) i;
            default -> i * i * i;
          };
      added.add(i % 97 == 50 ? null : value);
      builder.add(added.get((int) i));
      if (i % 333 == 0) {
        snapshots.add(builder.build());
      }
    }
    for (int s = 0; s < snapshots.size(); s++) {
      assertThat(values(snapshots.get(s)), is(added.subList(0, 333 * s + 1)));
    }
  }

  @Test
  void statsSkipNullAndNaN() {
    assertThat(samples().get(3).stats(), is(new ColumnStats(-0.5, -0.5, true, true)));
    assertThat(samples().get(5).stats(), is(new ColumnStats(0, 1, true, false)));
    assertThat(Column.rowNumbers(100_000).stats(), is(new ColumnStats(0, 99_999, false, false)));
    ColumnStats none = Column.rowNumbers(0).stats();
    assertThat(none.min(), greaterThan(none.max()));
  }

  @Test
  void stringsSortAsInJava() {
    Random random = new Random(1);
    String[] parts = {"a", "b", "\0", "é", "\uffee", "😀", "a long common part"};
    List<String> strings = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      strings.add(
          String.join(
              "",
              random.ints(random.nextInt(7), 0, parts.length).mapToObj(p -> parts[p]).toList()));
    }
    Column column = Column.of(ColumnType.STRING, strings);
    int[] order = new Ranking(column, false, false).first(strings.size());
    assertThat(values(column.view(order, order.length)), is(strings.stream().sorted().toList()));
  }

  @Test
  void concatenatedStringsHaveOneCodeEach() {
    Random random = new Random(2);
    List<String> strings = random.ints(150_000, 0, 80_000).mapToObj(i -> "k" + i).toList();
    Column column = inPieces(strings);
    assertThat(values(column), is(strings));
    Map<String, Long> codes = new HashMap<>();
    for (int row = 0; row < strings.size(); row++) {
      codes.putIfAbsent(strings.get(row), (long) codes.size());
      assertThat(column.code(row), is(codes.get(strings.get(row))));
    }
  }

  @Test
  void uniqueShortStringsTakeAtMostTwiceTheirText() {
    Column column = inPieces(IntStream.range(10_000, 100_000).mapToObj(String::valueOf).toList());
    assertThat(column.bytes(), lessThanOrEqualTo(2L * 5 * column.size()));
  }

  @Test
  void recoderMatchesValuesAcrossDictionaries() {
    Column from = Column.of(ColumnType.STRING, List.of("a", "b", "é"));
    Column to = Column.of(ColumnType.STRING, List.of("é", "x", "a"));
    for (int repeat = 0; repeat < 2; repeat++) {
      Recoder recoder = Recoder.between(from, to);
      assertThat(recoder.recode(from.code(0)), is(to.code(2)));
      assertThat(recoder.recode(from.code(1)), is(-1L));
      assertThat(recoder.recode(from.code(2)), is(to.code(0)));
    }
    assertThat(Recoder.between(from, from.gather(new int[] {1}, 1)).isIdentity(), is(true));
  }

  @Test
  void recoderIgnoresScaleAndLaterAppends() {
    ColumnBuilder builder = new ColumnBuilder(ColumnType.OBJECT);
    builder.add(new BigDecimal("2.50"));
    Column to = builder.build();
    builder.add(BigDecimal.ONE);
    Column from = Column.of(ColumnType.OBJECT, List.of(BigDecimal.ONE, new BigDecimal("2.5")));
    assertThat(Recoder.between(from, to).recode(from.code(0)), is(-1L));
    assertThat(Recoder.between(from, to).recode(from.code(1)), is(to.code(0)));
  }

  private static Column inPieces(List<String> strings) {
    List<Column> pieces = new ArrayList<>();
    for (int from = 0; from < strings.size(); from += 10_000) {
      pieces.add(Column.of(ColumnType.STRING, strings.subList(from, from + 10_000)));
    }
    return Column.concat(ColumnType.STRING, pieces);
  }
}
