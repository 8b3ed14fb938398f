package dev.stairjoin.core.input;

import org.jspecify.annotations.Nullable;

/** An order of rows by one column. Both zeros are equal in it, and NaN is the greatest number. */
public record ColumnOrder(int column, boolean descending, boolean nullsFirst) {
  /** Whether a row with the value {@code later} may follow one with {@code earlier}. */
  public boolean allows(@Nullable Object earlier, @Nullable Object later) {
    if (earlier == null || later == null) {
      return (nullsFirst ? earlier : later) == null;
    }
    return (descending ? compare(later, earlier) : compare(earlier, later)) <= 0;
  }

  @SuppressWarnings("unchecked")
  private static int compare(Object a, Object b) {
    return a instanceof Double || a instanceof Float
        ? Double.compare(((Number) a).doubleValue() + 0.0, ((Number) b).doubleValue() + 0.0)
        : ((Comparable<Object>) a).compareTo(b);
  }
}
