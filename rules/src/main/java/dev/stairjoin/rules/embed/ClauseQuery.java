package dev.stairjoin.rules.embed;

import dev.stairjoin.rules.Planner;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.lower.Frontend;
import dev.stairjoin.rules.lower.LoweredQuery;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedTableMacro;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * A query with confidence clauses, dressed as a table macro. When the host's validator meets it, it
 * borrows that validator's catalog, functions and dialect, and plans itself. Its arguments are the
 * query's parameters, so that the host reports their types and binds them.
 */
final class ClauseQuery implements TableMacro {
  private final SqlNode query;
  private @Nullable PlannedTable table;

  private ClauseQuery(SqlNode query) {
    this.query = query;
  }

  /** Returns {@code SELECT * FROM TABLE(STAIRJOIN_QUERY(?, ...))}. */
  static SqlNode selectFrom(SqlNode query, int parameters) {
    SqlParserPos pos = query.getParserPosition();
    List<SqlDynamicParam> arguments =
        IntStream.range(0, parameters).mapToObj(i -> new SqlDynamicParam(i, pos)).toList();
    SqlNode call = new Operator(new ClauseQuery(query)).createCall(pos, arguments);
    SqlNode from = SqlStdOperatorTable.COLLECTION_TABLE.createCall(pos, call);
    SqlNodeList all = SqlNodeList.of(SqlIdentifier.star(pos));
    return new SqlSelect(
        pos, null, all, from, null, null, null, null, null, null, null, null, null);
  }

  @Override
  public List<FunctionParameter> getParameters() {
    return List.of();
  }

  @Override
  public TranslatableTable apply(List<? extends @Nullable Object> arguments) {
    return Objects.requireNonNull(table, "the query has not been validated");
  }

  private PlannedTable plan(SqlValidator host) {
    if (table == null) {
      JavaTypeFactory types = (JavaTypeFactory) host.getTypeFactory();
      Prepare.CatalogReader catalog = (Prepare.CatalogReader) host.getCatalogReader();
      // The only texts left to parse are those of views, which Calcite reads by its defaults.
      LoweredQuery lowered =
          new Frontend(
                  Planner.newCluster(types),
                  catalog,
                  host.getOperatorTable(),
                  host.config(),
                  SqlParser.config())
              .lower(query);
      RelDataType rowType =
          types.createStructType(
              RelOptUtil.getFieldTypeList(lowered.rel().getRowType()),
              SqlValidatorUtil.uniquify(
                  lowered.rowType().getFieldNames(), catalog.nameMatcher().isCaseSensitive()));
      table =
          new PlannedTable(
              Planner.plan(lowered.rel(), Settings.DEFAULT, host.config().conformance()),
              rowType,
              lowered.parameters());
    }
    return table;
  }

  /** It is in no operator table, so it answers for itself instead of being looked up. */
  private static final class Operator extends SqlUserDefinedTableMacro {
    private final ClauseQuery query;

    Operator(ClauseQuery query) {
      super(
          new SqlIdentifier("STAIRJOIN_QUERY", SqlParserPos.ZERO),
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.CURSOR,
          (call, result, types) ->
              Arrays.setAll(types, i -> query.plan(call.getValidator()).parameterType(i)),
          null,
          query);
      this.query = query;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return validator.getTypeFactory().createSqlType(SqlTypeName.CURSOR);
    }

    @Override
    public TranslatableTable getTable(SqlOperatorBinding call) {
      return query.plan(((SqlCallBinding) call).getValidator());
    }
  }
}
