package dev.stairjoin.core.input;

import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.SortedAccess.Extremes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A store's rows in the order of a column, from a cursor that can be told where to stop. */
final class SortedRead implements RankedInput, AutoCloseable {
  private final RowLayout layout;
  private final ColumnOrder order;
  private final Extremes extremes;
  private final CursorInput rows;
  private @Nullable Object floor;

  SortedRead(
      RowLayout layout, SortedAccess store, ColumnOrder order, Extremes extremes, RowSpace space) {
    this.layout = layout;
    this.order = order;
    this.extremes = extremes;
    this.rows = new CursorInput(layout, order, () -> store.rows(order, floor), space);
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public Table prefix(int count) {
    return rows.prefix(count);
  }

  @Override
  public Table best() {
    return row(order.descending() ? extremes.max() : extremes.min());
  }

  /** Finds the best useless value by bisection, since a score cannot be inverted exactly. */
  @Override
  public void stopAt(Predicate<Table> useless) {
    if (!(extremes.min() instanceof Number min && extremes.max() instanceof Number max)) {
      return;
    }
    Number worst = order.descending() ? min : max;
    if (!useless.test(row(worst))) {
      return;
    }
    floor = worst;
    long bad = SortKeys.of(worst.doubleValue());
    long good = SortKeys.of((order.descending() ? max : min).doubleValue());
    for (long key = mean(bad, good); key != bad && key != good; key = mean(bad, good)) {
      Number value = like(worst, SortKeys.toDouble(key));
      if (useless.test(row(value))) {
        floor = value;
        bad = key;
      } else {
        good = key;
      }
    }
  }

  private static long mean(long a, long b) {
    return (a & b) + ((a ^ b) >> 1);
  }

  /** Returns a nearby value of the column's type, or for an unusual type the model itself. */
  private static Number like(Number model, double value) {
    if (model instanceof Double) {
      return value;
    } else if (model instanceof Float) {
      return (float) value;
    } else if (model instanceof Integer) {
      return (int) value;
    } else if (model instanceof Long) {
      return (long) value;
    }
    return model instanceof BigDecimal decimal
        ? new BigDecimal(value).setScale(decimal.scale(), RoundingMode.HALF_UP)
        : model;
  }

  private Table row(@Nullable Object value) {
    return layout.sample(order.column(), Collections.singletonList(value));
  }

  @Override
  public void close() {
    rows.close();
  }
}
