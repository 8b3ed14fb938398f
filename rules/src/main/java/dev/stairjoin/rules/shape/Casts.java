package dev.stairjoin.rules.shape;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Sees through the casts that the validator adds. */
public final class Casts {
  private Casts() {}

  /** Removes casts that change neither a value nor how it compares. */
  public static RexNode strip(RexNode expression) {
    RexNode inner = expression;
    while (inner instanceof RexCall call
        && call.isA(SqlKind.CAST)
        && keepsValue(call.operands.get(0).getType(), call.getType())) {
      inner = call.operands.get(0);
    }
    return inner;
  }

  /** Also removes a cast of a number to DOUBLE, which is how ranks see any number. */
  public static RexNode stripToDouble(RexNode expression) {
    RexNode inner = strip(expression);
    return inner instanceof RexCall call
            && call.isA(SqlKind.CAST)
            && isDouble(call.getType())
            && SqlTypeUtil.isNumeric(call.operands.get(0).getType())
        ? strip(call.operands.get(0))
        : inner;
  }

  public static boolean isDouble(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.DOUBLE
        || type.getSqlTypeName() == SqlTypeName.FLOAT;
  }

  private static boolean keepsValue(RelDataType from, RelDataType to) {
    return SqlTypeUtil.equalSansNullability(from, to)
        || (from.getSqlTypeName() == SqlTypeName.INTEGER
            && to.getSqlTypeName() == SqlTypeName.BIGINT)
        || (isDouble(from) && isDouble(to))
        || (SqlTypeUtil.inCharFamily(from)
            && to.getSqlTypeName() == SqlTypeName.VARCHAR
            && SqlTypeUtil.comparePrecision(to.getPrecision(), from.getPrecision()) >= 0);
  }
}
