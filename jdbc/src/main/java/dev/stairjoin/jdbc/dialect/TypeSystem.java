package dev.stairjoin.jdbc.dialect;

import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Types that lose no digits and pad no strings where Calcite's defaults would. */
final class TypeSystem extends RelDataTypeSystemImpl {
  private static final int DECIMAL_DIGITS = 38;

  @Override
  public int getMaxPrecision(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? DECIMAL_DIGITS : super.getMaxPrecision(type);
  }

  @Override
  public int getMaxScale(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? DECIMAL_DIGITS : super.getMaxScale(type);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName type) {
    return type == SqlTypeName.TIMESTAMP
        ? SqlTypeName.MAX_DATETIME_PRECISION
        : super.getDefaultPrecision(type);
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
    return SqlTypeUtil.isIntType(argument)
        ? like(types, SqlTypeName.BIGINT, argument)
        : super.deriveSumType(types, argument);
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory types, RelDataType argument) {
    return SqlTypeUtil.isNumeric(argument) ? like(types, SqlTypeName.DOUBLE, argument) : argument;
  }

  @Override
  public RelDataType deriveCovarType(RelDataTypeFactory types, RelDataType x, RelDataType y) {
    return deriveAvgAggType(types, x);
  }

  private static RelDataType like(RelDataTypeFactory types, SqlTypeName name, RelDataType other) {
    return types.createTypeWithNullability(types.createSqlType(name), other.isNullable());
  }
}
