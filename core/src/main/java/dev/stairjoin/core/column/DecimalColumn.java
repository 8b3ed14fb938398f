package dev.stairjoin.core.column;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of one scale and at most 18 digits, stored as their unscaled values. A dictionary would
 * take twenty times the memory for a column of prices, and could not leave the heap.
 */
final class DecimalColumn extends CodedColumn {
  /** The scale of a column that holds only NULLs. */
  static final int ANY_SCALE = Integer.MIN_VALUE;

  private static final int DIGITS = 18;

  /** Added to each unscaled value, so that no code is negative. */
  private static final long OFFSET = 1_000_000_000_000_000_000L;

  /** Up to here, the statistics of a column of integers are exact. */
  private static final double EXACT = 0x1p52;

  private final int scale;

  DecimalColumn(Column unscaled, int scale) {
    super(unscaled);
    this.scale = scale;
  }

  static boolean fits(BigDecimal value) {
    return value.precision() <= DIGITS;
  }

  static long unscaled(BigDecimal value) {
    return value.scaleByPowerOfTen(value.scale()).longValue();
  }

  /**
   * Joins pieces by joining their numbers, or returns null unless all are decimals of one scale.
   */
  static @Nullable Column concat(List<Column> pieces, Function<List<Column>, Column> ofLongs) {
    int common = ANY_SCALE;
    for (Column piece : pieces) {
      if (!(piece instanceof DecimalColumn decimals)
          || (decimals.scale != common && decimals.scale != ANY_SCALE && common != ANY_SCALE)) {
        return null;
      }
      common = Math.max(common, decimals.scale);
    }
    return new DecimalColumn(
        ofLongs.apply(pieces.stream().map(ColumnWriter::numbers).toList()), common);
  }

  int scale() {
    return scale;
  }

  /** Returns null in a column of NULLs. */
  @Nullable BigDecimal valueOf(long code) {
    return scale == ANY_SCALE ? null : BigDecimal.valueOf(code - OFFSET, scale);
  }

  /** Returns the code that an equal value would have here, or -1. */
  long codeOf(Object value) {
    if (scale == ANY_SCALE
        || !(value instanceof BigDecimal decimal)
        || (decimal.signum() != 0 && decimal.stripTrailingZeros().scale() > scale)) {
      return -1;
    }
    BigDecimal rescaled = decimal.setScale(scale);
    return fits(rescaled) ? unscaled(rescaled) + OFFSET : -1;
  }

  @Override
  Column with(Column otherNumbers) {
    return new DecimalColumn(otherNumbers, scale);
  }

  @Override
  public ColumnType type() {
    return ColumnType.OBJECT;
  }

  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : value(row);
  }

  @Override
  public long getLong(int row) {
    return value(row).longValue();
  }

  @Override
  public double getDouble(int row) {
    return value(row).doubleValue();
  }

  @Override
  public long code(int row) {
    return numbers.code(row) + OFFSET;
  }

  @Override
  public void codes(int[] rows, int from, int to, long[] out) {
    numbers.codes(rows, from, to, out);
    for (int i = from; i < to; i++) {
      out[i] += OFFSET;
    }
  }

  @Override
  public long sortKey(int row) {
    return numbers.sortKey(row);
  }

  @Override
  public void sortKeys(int from, int to, long[] out) {
    numbers.sortKeys(from, to, out);
  }

  @Override
  public ColumnStats stats() {
    ColumnStats range = numbers.stats();
    if (!(Math.abs(range.min()) < EXACT && Math.abs(range.max()) < EXACT)) {
      return super.stats();
    }
    return new ColumnStats(
        BigDecimal.valueOf((long) range.min(), scale).doubleValue(),
        BigDecimal.valueOf((long) range.max(), scale).doubleValue(),
        range.hasNull(),
        false);
  }

  @Override
  public long bytes() {
    return numbers.bytes();
  }

  private BigDecimal value(int row) {
    return isNull(row) ? BigDecimal.ZERO : BigDecimal.valueOf(numbers.code(row), scale);
  }
}
