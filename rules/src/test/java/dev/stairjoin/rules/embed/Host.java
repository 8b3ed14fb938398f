package dev.stairjoin.rules.embed;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.StairjoinRules;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;

/** The ways in which another engine can run a query, all with Calcite's defaults. */
enum Host {
  /** Frameworks, with nothing of Stairjoin. */
  STOCK,
  /** Frameworks, with the rules in a Hep pass. */
  HEP,
  /** Frameworks, with the rules in the Volcano planner. */
  VOLCANO,
  /** As {@link #HEP}, through our parser. */
  CLAUSES_HEP,
  /** As {@link #VOLCANO}, through our parser. */
  CLAUSES_VOLCANO,
  /** Calcite's driver, with nothing of Stairjoin. */
  STOCK_JDBC,
  /** Calcite's driver, with the rules. */
  JDBC,
  /** As {@link #JDBC}, with Volcano's top-down search. */
  JDBC_TOP_DOWN,
  /** Calcite's driver, with only our parser factory. */
  CLAUSES_JDBC;

  static final String PARSER = "parserFactory=" + ClauseParser.class.getName() + "#FACTORY";

  record Answer(String plan, List<List<Object>> rows) {
    boolean isRanked() {
      return plan.matches("(?s).*Enumerable(TopK|Sorted|Threshold)Join.*");
    }
  }

  Answer run(Consumer<SchemaPlus> tables, String sql) throws Exception {
    return name().contains("JDBC") ? throughJdbc(tables, sql) : throughFrameworks(tables, sql);
  }

  Connection connect(Consumer<SchemaPlus> tables) throws SQLException {
    boolean rules = this == JDBC || this == JDBC_TOP_DOWN;
    Driver driver = rules ? new Driver().withPrepareFactory(StairjoinPrepare::new) : new Driver();
    String url =
        "jdbc:calcite:fun=standard,oracle;caseSensitive=false;topDownOpt=%s;%s"
            .formatted(this == JDBC_TOP_DOWN, this == CLAUSES_JDBC ? PARSER : "");
    Connection connection = driver.connect(url, new Properties());
    tables.accept(connection.unwrap(CalciteConnection.class).getRootSchema());
    return connection;
  }

  static List<List<Object>> rows(ResultSet results) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    while (results.next()) {
      Object[] row = new Object[results.getMetaData().getColumnCount()];
      for (int i = 0; i < row.length; i++) {
        row[i] = results.getObject(i + 1);
      }
      rows.add(Arrays.asList(row));
    }
    return rows;
  }

  private Answer throughJdbc(Consumer<SchemaPlus> tables, String sql) throws SQLException {
    try (Connection connection = connect(tables)) {
      Object plan = rows(connection.createStatement().executeQuery("EXPLAIN PLAN FOR " + sql));
      return new Answer(plan.toString(), rows(connection.createStatement().executeQuery(sql)));
    }
  }

  private Answer throughFrameworks(Consumer<SchemaPlus> tables, String sql) throws Exception {
    SchemaPlus schema = Frameworks.createRootSchema(true);
    tables.accept(schema);
    FrameworkConfig config =
        Frameworks.newConfigBuilder()
            .defaultSchema(schema)
            .parserConfig(SqlParser.config().withCaseSensitive(false))
            .operatorTable(
                SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                    SqlLibrary.STANDARD, SqlLibrary.ORACLE))
            .build();
    Planner stock = Frameworks.getPlanner(config);
    RelRoot root =
        name().startsWith("CLAUSES")
            ? StairjoinSql.toRel(config, sql)
            : stock.rel(stock.validate(stock.parse(sql)));
    RelOptPlanner planner = root.rel.getCluster().getPlanner();
    if (name().endsWith("VOLCANO")) {
      StairjoinRules.all(Settings.DEFAULT).forEach(planner::addRule);
    }
    Program program =
        name().endsWith("HEP") ? StairjoinRules.program(Settings.DEFAULT) : Programs.standard();
    RelTraitSet traits =
        root.rel.getTraitSet().replace(EnumerableConvention.INSTANCE).replace(root.collation);
    RelNode physical = program.run(planner, root.rel, traits.simplify(), List.of(), List.of());
    Map<String, Object> variables = new HashMap<>();
    Bindable<?> code =
        EnumerableInterpretable.toBindable(
            variables, null, (EnumerableRel) physical, EnumerableRel.Prefer.ARRAY);
    JavaTypeFactory types = (JavaTypeFactory) physical.getCluster().getTypeFactory();
    List<List<Object>> rows = new ArrayList<>();
    for (Object row : code.bind(new Context(schema, types, variables))) {
      Object[] all = row instanceof Object[] array ? array : new Object[] {row};
      rows.add(root.fields.leftList().stream().map(field -> all[field]).toList());
    }
    return new Answer(RelOptUtil.toString(physical), rows);
  }

  private record Context(
      SchemaPlus getRootSchema, JavaTypeFactory getTypeFactory, Map<String, Object> variables)
      implements DataContext {
    @Override
    public QueryProvider getQueryProvider() {
      return Linq4j.DEFAULT_PROVIDER;
    }

    @Override
    public Object get(String name) {
      return variables.get(name);
    }
  }
}
