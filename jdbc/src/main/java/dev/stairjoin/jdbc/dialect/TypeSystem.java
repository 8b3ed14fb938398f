package dev.stairjoin.jdbc.dialect;

import dev.stairjoin.storage.Field;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Types that lose no digits and pad no strings where Calcite's defaults would. */
final class TypeSystem extends RelDataTypeSystemImpl {
  private static final int DECIMAL_DIGITS = Field.MAX_DECIMAL_DIGITS;

  /** Derives the types of sums, products and quotients, which stay within the usual digits. */
  private static final RelDataTypeSystem ARITHMETIC =
      new RelDataTypeSystemImpl() {
        @Override
        public int getMaxPrecision(SqlTypeName type) {
          return type == SqlTypeName.DECIMAL ? DECIMAL_DIGITS : super.getMaxPrecision(type);
        }

        @Override
        public int getMaxScale(SqlTypeName type) {
          return type == SqlTypeName.DECIMAL ? DECIMAL_DIGITS : super.getMaxScale(type);
        }
      };

  /**
   * The common type of two decimals needs the whole digits of one and the decimal places of the
   * other. With less room Calcite rounds, and a DECIMAL(38, 0) of 1 equals 1.2.
   */
  @Override
  public int getMaxPrecision(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? 2 * DECIMAL_DIGITS : super.getMaxPrecision(type);
  }

  @Override
  public int getMaxScale(SqlTypeName type) {
    return ARITHMETIC.getMaxScale(type);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName type) {
    return type == SqlTypeName.TIMESTAMP
        ? SqlTypeName.MAX_DATETIME_PRECISION
        : ARITHMETIC.getDefaultPrecision(type);
  }

  @Override
  public @Nullable RelDataType deriveDecimalPlusType(
      RelDataTypeFactory types, RelDataType a, RelDataType b) {
    return ARITHMETIC.deriveDecimalPlusType(types, a, b);
  }

  @Override
  public @Nullable RelDataType deriveDecimalMultiplyType(
      RelDataTypeFactory types, RelDataType a, RelDataType b) {
    return ARITHMETIC.deriveDecimalMultiplyType(types, a, b);
  }

  @Override
  public @Nullable RelDataType deriveDecimalDivideType(
      RelDataTypeFactory types, RelDataType a, RelDataType b) {
    return ARITHMETIC.deriveDecimalDivideType(types, a, b);
  }

  @Override
  public @Nullable RelDataType deriveDecimalModType(
      RelDataTypeFactory types, RelDataType a, RelDataType b) {
    return ARITHMETIC.deriveDecimalModType(types, a, b);
  }

  @Override
  public RoundingMode roundingMode() {
    return RoundingMode.HALF_UP;
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory types, RelDataType argument) {
    if (SqlTypeUtil.isDecimal(argument)) {
      return types.createTypeWithNullability(
          types.createSqlType(
              SqlTypeName.DECIMAL,
              Math.max(DECIMAL_DIGITS, argument.getPrecision()),
              argument.getScale()),
          argument.isNullable());
    }
    return SqlTypeUtil.isIntType(argument)
        ? like(types, SqlTypeName.BIGINT, argument)
        : super.deriveSumType(types, argument);
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory types, RelDataType argument) {
    return SqlTypeUtil.isNumeric(argument) ? like(types, SqlTypeName.DOUBLE, argument) : argument;
  }

  private static RelDataType like(RelDataTypeFactory types, SqlTypeName name, RelDataType other) {
    return types.createTypeWithNullability(types.createSqlType(name), other.isNullable());
  }
}
