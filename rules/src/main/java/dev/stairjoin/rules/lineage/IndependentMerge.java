package dev.stairjoin.rules.lineage;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.join.KeyIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Merges rows that are independent events. The last column is the probability. */
final class IndependentMerge {
  /** Not the number of cores, since the last digits of a result depend on it. */
  private static final int MOST_SLICES = 2;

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
    int range = (int) keyCodes.range;
    int slices = Ints.constrainToRange(codes.length / 4 / Math.max(range, 1 << 14), 1, MOST_SLICES);
    Tally[] tallies = new Tally[slices];
    Parallel.each(
        slices,
        slice -> {
          Tally tally = new Tally(range);
          int end = (int) ((long) codes.length * (slice + 1) / slices);
          for (int row = (int) ((long) codes.length * slice / slices); row < end; row++) {
            tally.add((int) codes[row], row, Probabilities.get(probability, row));
          }
          tallies[slice] = tally;
        });
    Tally all = tallies[0];
    for (Tally tally : Arrays.asList(tallies).subList(1, slices)) {
      for (int group = 0; group < tally.count; group++) {
        int row = tally.firstRows[group];
        all.add((int) codes[row], row, tally.any[(int) codes[row]]);
      }
    }
    double[] merged = new double[all.count];
    Arrays.setAll(merged, group -> all.any[(int) codes[all.firstRows[group]]]);
    return answers(all.firstRows, merged, all.count);
  }

  /** The probability of each code, and the rows in which the codes first occur, in order. */
  private static final class Tally {
    final double[] any;
    final int[] firstRows;
    int count;

    Tally(int range) {
      any = new double[range];
      Arrays.fill(any, -1);
      firstRows = new int[range];
    }

    void add(int code, int row, double probability) {
      double before = any[code];
      if (before < 0) {
        firstRows[count++] = row;
        before = 0;
      }
      any[code] = or(before, probability);
    }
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
      merged[answer] = or(merged[answer], Probabilities.get(probability, row));
    }
    return answers(firstRows, merged, count);
  }

  /** Unlike 1 - (1 - any) * (1 - p), this keeps the digits of small probabilities. NaN stays. */
  private static double or(double any, double p) {
    return any + p * (1 - any);
  }

  private Table answers(int[] firstRows, double[] merged, int count) {
    List<Column> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(count == key.size() ? key : key.gather(firstRows, count)));
    columns.add(Column.ofKnown(merged, count));
    return new Table(columns, count);
  }
}
