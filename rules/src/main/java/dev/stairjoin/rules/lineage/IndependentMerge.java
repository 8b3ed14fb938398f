package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.List;

/** Merges rows that are independent events. The last column is the probability. */
final class IndependentMerge {
  private IndependentMerge() {}

  static Table of(Table rows) {
    int keys = rows.columns().size() - 1;
    Groups groups = new Groups(rows.columns().subList(0, keys), rows.size());
    Column probability = Probabilities.asDoubles(rows.column(keys));
    if (groups.count() == rows.size()) {
      List<Column> same = new ArrayList<>(rows.columns());
      same.set(keys, probability);
      return new Table(same, rows.size());
    }
    double[] merged = new double[groups.count()];
    Parallel.ranges(
        0,
        merged.length,
        (from, to) -> {
          for (int group = from; group < to; group++) {
            merged[group] = atLeastOne(groups, group, probability);
          }
        });
    List<Column> columns = new ArrayList<>();
    rows.columns().subList(0, keys).forEach(key -> columns.add(groups.valuesOf(key)));
    columns.add(Probabilities.column(merged.length, group -> merged[group]));
    return new Table(columns, merged.length);
  }

  /** Returns NaN if a probability is unknown. */
  private static double atLeastOne(Groups groups, int group, Column probability) {
    double any = 0;
    for (int place = groups.start(group), end = groups.end(group); place < end; place++) {
      // Unlike 1 - product(1 - p), this keeps the digits of small probabilities.
      any += Probabilities.get(probability, groups.row(place)) * (1 - any);
    }
    return any;
  }
}
