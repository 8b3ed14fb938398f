package dev.stairjoin.sql.validate;

import dev.stairjoin.sql.LiftedLiteral;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Functions that the validator puts in the tree, and that lowering takes out again. */
public final class ConfidenceOperators {
  /** {@code CONF()}: the probability that the current row exists. */
  public static final SqlFunction CONF =
      new Internal("CONF", (validator, call) -> nullable(validator, SqlTypeName.DOUBLE));

  /** {@code CONF_LOW()}: the lower end of the interval around {@link #CONF}. */
  public static final SqlFunction CONF_LOW =
      new Internal("CONF_LOW", (validator, call) -> nullable(validator, SqlTypeName.DOUBLE));

  /** {@code CONF_HIGH()}: the upper end of that interval. */
  public static final SqlFunction CONF_HIGH =
      new Internal("CONF_HIGH", (validator, call) -> nullable(validator, SqlTypeName.DOUBLE));

  /** {@code LINEAGE()}: the base rows behind the current row, as text. */
  public static final SqlFunction LINEAGE =
      new Internal("LINEAGE", (validator, call) -> nullable(validator, SqlTypeName.VARCHAR));

  /** The functions that describe the current row's events. */
  public static final List<SqlOperator> MEASURES = List.of(CONF, CONF_LOW, CONF_HIGH, LINEAGE);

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

  /** Returns the one of {@link #MEASURES} that a node calls, if any. */
  static @Nullable SqlOperator measureCalledBy(@Nullable SqlNode node) {
    if (node instanceof SqlCall call
        && call.getOperator() instanceof SqlFunction function
        && call.operandCount() == 0
        && function.getNameAsId().isSimple()) {
      for (SqlOperator measure : MEASURES) {
        if (measure.getName().equalsIgnoreCase(function.getName())) {
          return measure;
        }
      }
    }
    return null;
  }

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
