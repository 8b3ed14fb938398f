package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.cache.Widening;
import dev.stairjoin.jdbc.call.StatementCalls;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.StatementSchema;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.rules.Plan;
import dev.stairjoin.rules.Planner;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.lower.Frontend;
import dev.stairjoin.rules.lower.LoweredQuery;
import dev.stairjoin.rules.lower.Parameter;
import dev.stairjoin.sql.TableCalls;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Takes one statement through the front end and the planner. */
final class Compiler {
  private final Session session;
  private final StatementSchema schema;
  private final CalciteCatalogReader reader;

  /** Null until a table function is called, so that other statements load none of its classes. */
  private @Nullable StatementCalls calls;

  Compiler(Session session, AtomicBoolean cancelFlag) {
    this.session = session;
    this.schema = session.newSchema(cancelFlag);
    this.reader = Dialect.catalogReader(schema.root(), session.types());
  }

  void loadFiles(SqlNode query) {
    schema.resolve(TableNames.in(query), ColumnNames.in(query));
  }

  Query query(SqlNode query) {
    loadFiles(query);
    Settings settings = session.settings();
    LoweredQuery lowered = lower(query);
    Widening widened = Widening.of(lowered.rel(), lowered.parameters());
    survey(widened.rel());
    List<Parameter> parameters =
        calls == null ? widened.parameters() : calls.withOwn(widened.parameters());
    Plan plan = plan(widened.rel(), settings);
    return new Query(
        session, settings, schema, calls, plan, lowered.rowType(), parameters, widened.free());
  }

  LoweredQuery lower(SqlNode query) {
    return frontend().lower(query);
  }

  Plan plan(RelNode lowered, Settings settings) {
    Plan plan = Planner.plan(lowered, settings, Dialect.CONFORMANCE);
    schema.fill(plan.scans());
    return plan;
  }

  /** Notes how a lowered query uses table functions, and returns whether it uses any. */
  boolean survey(RelNode lowered) {
    return calls != null && calls.survey(lowered);
  }

  Entry view(String name, String sql, List<String> columnNames) {
    Table view = frontend().defineView(sql, columnNames);
    if (calls != null && !calls.withOwn(List.of()).isEmpty()) {
      throw new StairjoinException("A view cannot contain a parameter");
    }
    if (schema.uses(name)) {
      throw new StairjoinException("The view '" + name + "' would refer to itself");
    }
    return new Entry.View(name, view);
  }

  RelDataType type(SqlDataTypeSpec spec) {
    if (spec.getTypeNameSpec() instanceof SqlUserDefinedTypeNameSpec
        && reader.getNamedType(spec.getTypeName()) == null) {
      throw Places.error(spec.getTypeName(), "there is no type '" + spec.getTypeName() + "'");
    }
    return spec.deriveType(
        SqlValidatorUtil.newValidator(
            SqlOperatorTables.of(), reader, session.types(), Dialect.VALIDATOR));
  }

  private Frontend frontend() {
    return new Frontend(
        Planner.newCluster(session.types(), session.settings()),
        reader,
        Dialect.operators(),
        Dialect.VALIDATOR,
        Dialect.PARSER,
        statement -> TableCalls.replaceAll(statement, this::bind));
  }

  private @Nullable String bind(SqlCall call) {
    if (calls == null) {
      calls = new StatementCalls(session.functions(), schema, new CallHost(session, schema, this));
    }
    return calls.bind(call);
  }
}
