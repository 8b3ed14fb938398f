package dev.stairjoin.rules.naive;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.impl.AggregateFunctionImpl;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.util.Optionality;

/**
 * SUM and AVG of a BIGINT, whose total Calcite lets wrap round, and MIN and MAX of floating-point
 * numbers, which it lets depend on where a NaN comes. Generated code calls them.
 */
public final class SafeAggregates {
  private SafeAggregates() {}

  /** Returns the function to use in place of one that takes and returns these types. */
  static SqlAggFunction replace(SqlAggFunction stock, RelDataType argument, RelDataType result) {
    boolean isLong = argument.getSqlTypeName() == SqlTypeName.BIGINT;
    boolean isFloating = SqlTypeUtil.isApproximateNumeric(argument);
    Class<?> own =
        switch (stock.getKind()) {
          case SUM, SUM0 ->
              isLong && result.getSqlTypeName() == SqlTypeName.BIGINT ? Sum.class : null;
          case AVG -> isLong && result.getSqlTypeName() == SqlTypeName.DOUBLE ? Mean.class : null;
          case MIN -> isFloating ? Least.class : null;
          case MAX -> isFloating ? Greatest.class : null;
          default -> null;
        };
    if (own == null) {
      return stock;
    }
    return new SqlUserDefinedAggFunction(
        new SqlIdentifier(stock.getName(), SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        requireNonNull(stock.getReturnTypeInference()),
        (call, returned, operands) -> {},
        null,
        requireNonNull(AggregateFunctionImpl.create(own)),
        /* requiresOrder= */ false,
        /* requiresOver= */ false,
        Optionality.FORBIDDEN);
  }

  /** A sum whose overflow is an error. */
  public static final class Sum {

    public long init() {
      return 0;
    }

    public long add(long sum, long value) {
      return Math.addExact(sum, value);
    }

    public long result(long sum) {
      return sum;
    }
  }

  /** The least value. As in a sort, NaN is above all others. */
  public static final class Least {
    public double init() {
      return Double.NaN;
    }

    public double add(double least, double value) {
      return Double.compare(value, least) < 0 ? value : least;
    }

    public double result(double least) {
      return least;
    }
  }

  /** The greatest value, which is NaN if any is. */
  public static final class Greatest {
    public double init() {
      return Double.NEGATIVE_INFINITY;
    }

    public double add(double greatest, double value) {
      return Math.max(greatest, value);
    }

    public double result(double greatest) {
      return greatest;
    }
  }

  /** A mean, from a total that is exact in two halves. */
  public static final class Mean {
    private long high;
    private long low;
    private long count;

    public static Mean init() {
      return new Mean();
    }

    public static Mean add(Mean mean, long value) {
      mean.low += value & 0xFFFF_FFFFL;
      mean.high += (value >> Integer.SIZE) + (mean.low >> Integer.SIZE);
      mean.low &= 0xFFFF_FFFFL;
      mean.count++;
      return mean;
    }

    public static double result(Mean mean) {
      return ((double) mean.high * 0x1p32 + (double) mean.low) / (double) mean.count;
    }
  }
}
