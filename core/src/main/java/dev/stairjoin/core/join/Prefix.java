package dev.stairjoin.core.join;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Conditions;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import java.util.ArrayList;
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
  private static final int BATCH = 1 << 19;

  private final int input;
  private final RankedInput source;
  private final @Nullable Expression filter;
  private final List<Expression> requiredKeys = new ArrayList<>();
  private final IdentityHashMap<Expression, SpillingBuilder> computedKeys = new IdentityHashMap<>();
  private final Execution execution;
  private final RowList candidates;

  private Table table;
  private int scanned;

  Prefix(int input, RankedInput source, @Nullable Expression filter, Execution execution) {
    this.execution = execution;
    this.candidates = new RowList(execution);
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
      computedKeys.put(
          key, new SpillingBuilder(key.type(), execution.listBytes(), execution.scratches()));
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

  /**
   * The candidates in rank order, for a caller that knows that they fit the heap. Only the first
   * {@link #count} entries are valid. Unlike {@link #candidate}, it is for one thread at a time.
   */
  public int[] candidates() {
    return candidates.toArray();
  }

  public int candidate(int index) {
    return candidates.get(index);
  }

  public int count() {
    return candidates.size();
  }

  /** No candidate, scanned or not, ranks above this row. */
  public int top() {
    return count() > 0 ? candidate(0) : scanned;
  }

  /** The values of a declared key, for the scanned rows that pass the filter. */
  Column key(Expression key) {
    SpillingBuilder computed = computedKeys.get(key);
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
    if (filter == null
        && computedKeys.isEmpty()
        && nullableKeys().isEmpty()
        && candidates.isAll(scanned)) {
      candidates.addAllUpTo(end);
      scanned = end;
    }
    while (scanned < end) {
      execution.poll();
      int[] rows = filtered(scanned, Math.min(BATCH, end - scanned));
      computedKeys.forEach((key, values) -> compute(bind(key), values, rows));
      candidates.add(rows, compact(rows, nullableKeys()));
      scanned += rows.length;
    }
  }

  /** Returns consecutive rows, with -1 in place of those that fail the filter. */
  private int[] filtered(int first, int count) {
    int[] rows = new int[count];
    Evaluator test = filter == null ? null : bind(filter);
    Parallel.ranges(
        0,
        count,
        (start, stop) -> {
          for (int i = start; i < stop; i++) {
            rows[i] = first + i;
          }
          if (test != null) {
            Conditions.strike(test, new int[input + 1], input, rows, start, stop);
          }
        });
    return rows;
  }

  private List<Column> nullableKeys() {
    return requiredKeys.stream().map(this::key).filter(Column::hasNulls).toList();
  }

  private void compute(Evaluator key, SpillingBuilder values, int[] rows) {
    int[] tuple = new int[input + 1];
    for (int row : rows) {
      tuple[input] = row;
      values.add(row < 0 ? null : key.value(tuple));
    }
  }

  /** Moves the candidates to the front, and returns how many there are. */
  private static int compact(int[] rows, List<Column> keys) {
    int kept = 0;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      for (int k = 0; k < keys.size() && row >= 0; k++) {
        row = keys.get(k).isNull(row) ? -1 : row;
      }
      if (row >= 0) {
        rows[kept++] = row;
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
