package dev.stairjoin.rules.lineage;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndependentMergeTest {
  /** The steps make codes that are dense, sparse, too wide together, and too wide alone. */
  @ParameterizedTest
  @CsvSource({
    "0, 1, 2000",
    "1, 1, 2000",
    "2, 1, 2000",
    "5, 1, 140000",
    "2, 1000, 2000",
    "4, 400000000, 2000",
    "2, 4000000000000000000, 2000"
  })
  void agreesWithAMap(int width, long step, int size) {
    Random random = new Random(width + step);
    List<Column> columns = new ArrayList<>();
    for (int key = 0; key < width; key++) {
      Stream<Long> values =
          Stream.generate(() -> random.nextInt(9) == 0 ? null : step * (random.nextInt(5) - 2));
      columns.add(Column.of(ColumnType.LONG, values.limit(size).toList()));
    }
    columns.add(Column.of(ColumnType.DOUBLE, random.doubles(size, 0, 0.002).boxed().toList()));
    Table rows = new Table(columns, size);
    Map<List<Object>, Double> none = new HashMap<>();
    for (int row = 0; row < size; row++) {
      none.merge(key(rows, row), 1 - rows.column(width).getDouble(row), (a, b) -> a * b);
    }

    Table merged = IndependentMerge.of(rows);

    assertThat(merged.size(), is(none.size()));
    for (int row = 0; row < merged.size(); row++) {
      double expected = 1 - none.remove(key(merged, row));
      assertThat(merged.column(width).getDouble(row), closeTo(expected, 1e-12));
    }
  }

  private static List<Object> key(Table table, int row) {
    return table.columns().stream()
        .limit(table.columns().size() - 1L)
        .map(column -> column.get(row))
        .toList();
  }
}
