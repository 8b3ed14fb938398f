package dev.stairjoin.match.function;

import dev.stairjoin.jdbc.spi.Functions;
import dev.stairjoin.match.compare.Similarity;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.linq4j.function.Strict;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/** {@code SIMILARITY(a, b)}: how alike two texts are, from 0 to 1, or NULL if either is NULL. */
public final class SimilarityFunction implements Functions {
  @Override
  public List<SqlOperator> operators() {
    return List.of(
        new SqlUserDefinedFunction(
            new SqlIdentifier("SIMILARITY", SqlParserPos.ZERO),
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.DOUBLE_NULLABLE,
            InferTypes.VARCHAR_1024,
            OperandTypes.operandMetadata(
                List.of(SqlTypeFamily.CHARACTER, SqlTypeFamily.CHARACTER),
                types ->
                    List.of(
                        types.createSqlType(SqlTypeName.VARCHAR),
                        types.createSqlType(SqlTypeName.VARCHAR)),
                List.of("a", "b")::get,
                operand -> false),
            Objects.requireNonNull(
                ScalarFunctionImpl.create(SimilarityFunction.class, "similarity"))));
  }

  /** Generated code calls this. */
  @Strict
  public static double similarity(String one, String other) {
    return Similarity.of(one, other);
  }
}
