package dev.stairjoin.sql.validate;

import dev.stairjoin.sql.LiftedLiteral;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Functions that the validator puts in the tree, and that lowering takes out again. */
public final class ConfidenceOperators {
  /** {@code CONF()}: the probability that the current row exists. */
  public static final SqlFunction CONF =
      new Internal("CONF", (validator, call) -> nullable(validator, SqlTypeName.DOUBLE));

  /** {@code (score, t)}: whether the score reaches the threshold, forgiving rounding error. */
  public static final SqlFunction REACHES =
      new Internal("$REACHES", (validator, call) -> nullable(validator, SqlTypeName.BOOLEAN));

  /** Hides a {@link LiftedLiteral} from type coercion, which would pass over a parameter. */
  public static final SqlFunction LIFTED =
      new Internal(
          "$LIFTED",
          (validator, call) ->
              validator
                  .resolveLiteral(call.<LiftedLiteral>operand(0).original())
                  .createSqlType(validator.getTypeFactory()));

  private ConfidenceOperators() {}

  private static RelDataType nullable(SqlValidator validator, SqlTypeName name) {
    RelDataTypeFactory types = validator.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(name), true);
  }

  private interface Typing {
    RelDataType typeOf(SqlValidator validator, SqlCall call);
  }

  /** A function that is in no operator table. */
  private static final class Internal extends SqlFunction {
    private final Typing typing;

    Internal(String name, Typing typing) {
      super(name, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
      this.typing = typing;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return typing.typeOf(validator, call);
    }

    @Override
    public boolean isDynamicFunction() {
      return true;
    }
  }
}
