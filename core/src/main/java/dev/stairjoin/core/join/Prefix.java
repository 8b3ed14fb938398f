package dev.stairjoin.core.join;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Conditions;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of an input that has been read so far.
 *
 * <p>Rows are first <em>fetched</em>, which makes their scores visible, and then <em>scanned</em>.
 * The scanned rows that pass the filter and have no NULL join key are the <em>candidates</em>.
 */
public final class Prefix {
  private final int input;
  private final RankedInput source;
  private final @Nullable Expression filter;
  private final List<Expression> requiredKeys = new ArrayList<>();
  private final IdentityHashMap<Expression, ColumnBuilder> computedKeys = new IdentityHashMap<>();

  private Table table;
  private int scanned;
  private int[] candidates = new int[0];
  private int count;

  Prefix(int input, RankedInput source, @Nullable Expression filter) {
    this.input = input;
    this.source = source;
    this.filter = filter;
    this.table = source.prefix(1);
  }

  /** Declares a join key before the first scan. Rows where a required key is NULL are dropped. */
  void addKey(Expression key, boolean required) {
    if (required) {
      requiredKeys.add(key);
    }
    if (key.column() < 0) {
      computedKeys.put(key, new ColumnBuilder(key.type()));
    }
  }

  /** The fetched rows. */
  public Table table() {
    return table;
  }

  /** As {@link RankedInput#size}: a fetch may lower it. */
  public int size() {
    return source.size();
  }

  public int scanned() {
    return scanned;
  }

  public boolean isExhausted() {
    return scanned == source.size();
  }

  /** The candidates in rank order. Only the first {@link #count} entries are valid. */
  public int[] candidates() {
    return candidates;
  }

  public int count() {
    return count;
  }

  /** No candidate, scanned or not, ranks above this row. */
  public int top() {
    return count > 0 ? candidates[0] : scanned;
  }

  /** The values of a declared key, for the scanned rows that pass the filter. */
  Column key(Expression key) {
    ColumnBuilder computed = computedKeys.get(key);
    return computed == null ? table.column(key.column()) : computed.build();
  }

  void fetch(int rows) {
    if (table.size() < Math.min(rows, source.size())) {
      table = source.prefix(rows);
    }
  }

  /** Scans up to, but not including, a row that has been fetched or is the end of the input. */
  public void scanTo(int end) {
    if (end <= scanned) {
      return;
    }
    int from = count;
    candidates = Arrays.copyOf(candidates, from + end - scanned);
    int first = scanned - from;
    Evaluator test = filter == null ? null : bind(filter);
    Parallel.ranges(
        from,
        candidates.length,
        (start, stop) -> {
          int[] rows = candidates;
          for (int i = start; i < stop; i++) {
            rows[i] = first + i;
          }
          if (test != null) {
            Conditions.strike(test, new int[input + 1], input, rows, start, stop);
          }
        });
    computedKeys.forEach((key, values) -> compute(bind(key), values, from));
    List<Column> nullable = requiredKeys.stream().map(this::key).filter(Column::hasNulls).toList();
    count = test == null && nullable.isEmpty() ? candidates.length : compact(from, nullable);
    scanned = end;
  }

  private void compute(Evaluator key, ColumnBuilder values, int from) {
    int[] tuple = new int[input + 1];
    for (int i = from; i < candidates.length; i++) {
      tuple[input] = candidates[i];
      values.add(candidates[i] < 0 ? null : key.value(tuple));
    }
  }

  private int compact(int from, List<Column> keys) {
    int kept = from;
    for (int i = from; i < candidates.length; i++) {
      int row = candidates[i];
      for (int k = 0; k < keys.size() && row >= 0; k++) {
        row = keys.get(k).isNull(row) ? -1 : row;
      }
      if (row >= 0) {
        candidates[kept++] = row;
      }
    }
    return kept;
  }

  private Evaluator bind(Expression expression) {
    Table[] tables = new Table[input + 1];
    tables[input] = table;
    return expression.bind(tables);
  }
}
