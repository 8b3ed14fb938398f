package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.join.KeyIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    return codes.range <= rows.size() ? merge.dense(codes) : merge.sparse(codes.codes);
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
    return answers(firstRows, merged, count);
  }

  /** Most keys are then unique, and their rows pass as they are. */
  private Table sparse(long[] codes) {
    int[] rows = Repeats.candidates(codes);
    KeyIndex firsts =
        new KeyIndex(Arrays.stream(rows).mapToLong(row -> codes[row]).toArray(), rows.length);
    double[] merged = new double[codes.length];
    int[] firstRows = new int[codes.length];
    int[] answerOf = new int[rows.length];
    int count = 0;
    for (int row = 0, next = 0; row < codes.length; row++) {
      int answer = count;
      if (next < rows.length && rows[next] == row) {
        answerOf[next++] = count;
        answer = answerOf[firsts.find(codes[row])];
      }
      if (answer == count) {
        firstRows[count++] = row;
      }
      merged[answer] = or(merged[answer], row);
    }
    return answers(firstRows, merged, count);
  }

  /** Unlike 1 - (1 - any) * (1 - p), this keeps the digits of small probabilities. NaN stays. */
  private double or(double any, int row) {
    return any + Probabilities.get(probability, row) * (1 - any);
  }

  private Table answers(int[] firstRows, double[] merged, int count) {
    List<Column> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(count == key.size() ? key : key.gather(firstRows, count)));
    columns.add(Column.ofKnown(merged, count));
    return new Table(columns, count);
  }
}
