package dev.stairjoin.rules.lower;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.schema.impl.AggregateFunctionImpl;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.util.Optionality;

/**
 * The aggregate that gives the probability of at least one of several independent events. It is
 * public for generated code.
 */
public final class AtLeastOne {
  static final SqlAggFunction FUNCTION =
      new SqlUserDefinedAggFunction(
          new SqlIdentifier("AT_LEAST_ONE", SqlParserPos.ZERO),
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.DOUBLE_FORCE_NULLABLE,
          InferTypes.RETURN_TYPE,
          null,
          requireNonNull(AggregateFunctionImpl.create(AtLeastOne.class)),
          false,
          false,
          Optionality.FORBIDDEN);

  private AtLeastOne() {}

  public static double init() {
    return 0;
  }

  /** Unlike {@code 1 - (1 - any) * (1 - p)}, this keeps the digits of small probabilities. */
  public static double add(double any, double p) {
    return any + p * (1 - any);
  }

  public static double result(double any) {
    return any;
  }
}
