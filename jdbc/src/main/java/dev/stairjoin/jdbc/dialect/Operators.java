package dev.stairjoin.jdbc.dialect;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.jdbc.spi.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import org.apache.calcite.schema.AggregateFunction;
import org.apache.calcite.schema.impl.AggregateFunctionImpl;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * The standard's operators, PostgreSQL's and the extensions', with {@link Moments} for variances.
 */
final class Operators implements SqlOperatorTable {
  static final SqlOperatorTable INSTANCE = new Operators();

  private final SqlOperatorTable all;

  private Operators() {
    List<SqlOperator> added = new ArrayList<>();
    for (Functions functions :
        ServiceLoader.load(Functions.class, Functions.class.getClassLoader())) {
      added.addAll(functions.operators());
    }
    all =
        SqlOperatorTables.chain(
            SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL),
            SqlOperatorTables.of(added));
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    String upper = name.isSimple() ? name.getSimple().toUpperCase(Locale.ROOT) : "";
    Class<?> moments = syntax == SqlSyntax.FUNCTION ? moments(upper) : null;
    if (moments == null) {
      all.lookupOperatorOverloads(name, category, syntax, found, matcher);
    } else {
      found.add(aggregate(upper, requireNonNull(AggregateFunctionImpl.create(moments))));
    }
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return all.getOperatorList();
  }

  private static @Nullable Class<?> moments(String name) {
    return switch (name) {
      case "VAR_POP" -> Moments.VarPop.class;
      case "VAR_SAMP", "VARIANCE" -> Moments.VarSamp.class;
      case "STDDEV_POP" -> Moments.StddevPop.class;
      case "STDDEV_SAMP", "STDDEV" -> Moments.StddevSamp.class;
      case "COVAR_POP" -> Moments.CovarPop.class;
      case "COVAR_SAMP" -> Moments.CovarSamp.class;
      case "REGR_SXX" -> Moments.RegrSxx.class;
      case "REGR_SYY" -> Moments.RegrSyy.class;
      default -> null;
    };
  }

  private static SqlOperator aggregate(String name, AggregateFunction function) {
    int count = function.getParameters().size();
    return new SqlUserDefinedAggFunction(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.DOUBLE.andThen(SqlTypeTransforms.FORCE_NULLABLE),
        (call, returned, operands) -> {},
        OperandTypes.operandMetadata(
            Collections.nCopies(count, SqlTypeFamily.NUMERIC),
            types -> Collections.nCopies(count, types.createSqlType(SqlTypeName.DOUBLE)),
            i -> "x" + i,
            i -> false),
        function,
        /* requiresOrder= */ false,
        /* requiresOver= */ false,
        Optionality.FORBIDDEN);
  }
}
