package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Merges rows that are independent events. The last column is the probability. */
final class IndependentMerge {
  private final List<Column> keys;
  private final Column probability;

  private IndependentMerge(Table rows) {
    int width = rows.columns().size() - 1;
    this.keys = rows.columns().subList(0, width);
    this.probability = Probabilities.asDoubles(rows.column(width));
  }

  static Table of(Table rows) {
    IndependentMerge merge = new IndependentMerge(rows);
    KeyCodes codes = new KeyCodes(merge.keys, rows.size());
    return codes.range <= rows.size() ? merge.dense(codes) : merge.sparse(new Groups(codes));
  }

  /** Codes that can address an array need only one pass, and no index. */
  private Table dense(KeyCodes keyCodes) {
    long[] codes = keyCodes.codes;
    double[] any = new double[(int) keyCodes.range];
    Arrays.fill(any, -1);
    int[] firstRows = new int[any.length];
    int count = 0;
    for (int row = 0; row < codes.length; row++) {
      double before = any[(int) codes[row]];
      if (before < 0) {
        firstRows[count++] = row;
        before = 0;
      }
      any[(int) codes[row]] = or(before, row);
    }
    double[] merged = new double[count];
    Arrays.setAll(merged, group -> any[(int) codes[firstRows[group]]]);
    return answers(key -> key.gather(firstRows, merged.length), merged);
  }

  private Table sparse(Groups groups) {
    double[] merged = new double[groups.count()];
    Parallel.ranges(
        0,
        merged.length,
        (from, to) -> {
          for (int group = from; group < to; group++) {
            for (int place = groups.start(group); place < groups.end(group); place++) {
              merged[group] = or(merged[group], groups.row(place));
            }
          }
        });
    return answers(groups::valuesOf, merged);
  }

  /** Unlike 1 - (1 - any) * (1 - p), this keeps the digits of small probabilities. NaN stays. */
  private double or(double any, int row) {
    return any + Probabilities.get(probability, row) * (1 - any);
  }

  private Table answers(UnaryOperator<Column> valuesOf, double[] merged) {
    List<Column> columns = new ArrayList<>(keys.stream().map(valuesOf).toList());
    columns.add(Probabilities.column(merged.length, group -> merged[group]));
    return new Table(columns, merged.length);
  }
}
