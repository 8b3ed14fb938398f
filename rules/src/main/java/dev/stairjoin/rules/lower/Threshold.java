package dev.stairjoin.rules.lower;

import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Builds the predicate {@code score >= cut} of CONFIDENCE THRESHOLD. */
final class Threshold {
  /** The share of t that an approximate score may fall short by, so that 0.7 * 0.8 passes 0.56. */
  private static final double TOLERANCE = 1e-14;

  private final RexBuilder rex;
  private final RelDataTypeFactory types;
  private final RexNode score;

  Threshold(RexBuilder rex, RexNode score) {
    this.rex = rex;
    this.types = rex.getTypeFactory();
    this.score = score;
  }

  /** Returns the type of t as a parameter. Calcite does not round a parameter to its scale. */
  RelDataType parameterType() {
    return isExact()
        ? types.createSqlType(SqlTypeName.DECIMAL, maxDigits(), maxDigits() / 2)
        : types.createSqlType(SqlTypeName.DOUBLE);
  }

  RexNode reaches(BigDecimal t) {
    int scale = Math.max(t.scale(), 0);
    long digits = Math.max((long) t.precision() - t.scale(), 0) + scale;
    if (isExact()
        && digits <= maxDigits()
        && scale <= types.getTypeSystem().getMaxScale(SqlTypeName.DECIMAL)) {
      return atLeast(
          rex.makeExactLiteral(
              t.setScale(scale),
              types.createSqlType(SqlTypeName.DECIMAL, (int) Math.max(digits, 1), scale)));
    }
    double value = t.doubleValue();
    return atLeast(approximate(isExact() ? value : value - Math.abs(value) * TOLERANCE));
  }

  RexNode reaches(RexDynamicParam t) {
    if (isExact()) {
      return atLeast(t);
    }
    RexNode slack =
        rex.makeCall(
            SqlStdOperatorTable.MULTIPLY,
            rex.makeCall(SqlStdOperatorTable.ABS, t),
            approximate(TOLERANCE));
    return atLeast(rex.makeCall(SqlStdOperatorTable.MINUS, t, slack));
  }

  private boolean isExact() {
    return SqlTypeUtil.isExactNumeric(score.getType());
  }

  private int maxDigits() {
    return types.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
  }

  private RexNode approximate(double value) {
    return rex.makeApproxLiteral(value, types.createSqlType(SqlTypeName.DOUBLE));
  }

  private RexNode atLeast(RexNode cut) {
    return rex.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, score, cut);
  }
}
