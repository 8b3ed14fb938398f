package dev.stairjoin.rules.lower;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.core.StairjoinException;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * The function that passes on a confidence or fails if it is out of range. It guards the values
 * that no {@link IdentifiedScan} checks.
 */
public final class ConfidenceCheck {
  private static final SqlFunction FUNCTION =
      new SqlUserDefinedFunction(
          new SqlIdentifier("CHECK_CONFIDENCE", SqlParserPos.ZERO),
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.DOUBLE_FORCE_NULLABLE,
          InferTypes.RETURN_TYPE,
          null,
          requireNonNull(ScalarFunctionImpl.create(ConfidenceCheck.class, "check")));

  private ConfidenceCheck() {}

  /** Returns whether an expression is a call of the check. Its operand 0 is the DOUBLE value. */
  public static boolean isConfidenceCheck(RexNode expression) {
    return expression instanceof RexCall call && call.getOperator().equals(FUNCTION);
  }

  /** The implementation, for generated code. */
  public static @Nullable Double check(@Nullable Double value, String place) {
    if (value != null && !(value >= 0 && value <= 1)) {
      throw new StairjoinException(
          "A confidence must lie between 0 and 1, but " + place + " holds " + value);
    }
    return value;
  }

  static RexNode call(RexBuilder rex, RexNode value, String table, String column) {
    RelDataType type = ConfCalls.type(rex);
    RexNode place =
        rex.makeCharLiteral(
            new NlsString("column " + column + " of " + table, "UTF-8", SqlCollation.IMPLICIT));
    return rex.makeCall(type, FUNCTION, List.of(Projection.cast(rex, type, value), place));
  }
}
