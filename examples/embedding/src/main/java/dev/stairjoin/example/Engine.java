package dev.stairjoin.example;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.StairjoinRules;
import dev.stairjoin.rules.embed.StairjoinSql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.config.Lex;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.jspecify.annotations.Nullable;

/** Plans and runs queries. Two calls in it are Stairjoin's, and the rest is plain Calcite. */
final class Engine {
  private final SchemaPlus schema;
  private final FrameworkConfig config;

  Engine(SchemaPlus schema) {
    this.schema = schema;
    this.config =
        Frameworks.newConfigBuilder()
            .defaultSchema(schema)
            .parserConfig(SqlParser.config().withLex(Lex.JAVA))
            // 1. The rules, in place of Programs.standard().
            .programs(StairjoinRules.program(Settings.DEFAULT))
            .build();
  }

  List<List<Object>> query(String sql) {
    // 2. The clauses, in place of a Planner's parse, validate and rel. Plain SQL needs only step 1.
    RelRoot root = StairjoinSql.toRel(config, sql);

    RelOptCluster cluster = root.rel.getCluster();
    RelTraitSet traits = cluster.traitSetOf(EnumerableConvention.INSTANCE).replace(root.collation);
    RelNode plan =
        config.getPrograms().get(0).run(cluster.getPlanner(), root.rel, traits, List.of(), List.of());

    Map<String, Object> variables = new HashMap<>();
    Bindable<?> code =
        EnumerableInterpretable.toBindable(
            variables, null, (EnumerableRel) plan, EnumerableRel.Prefer.ARRAY);
    return code.bind(new Context(schema, (JavaTypeFactory) cluster.getTypeFactory(), variables))
        .select(row -> row instanceof Object[] values ? values : new Object[] {row})
        .select(values -> root.fields.leftList().stream().map(field -> values[field]).toList())
        .toList();
  }

  /** The generated code finds its operators among the variables. */
  private record Context(SchemaPlus schema, JavaTypeFactory types, Map<String, Object> variables)
      implements DataContext {
    @Override
    public SchemaPlus getRootSchema() {
      return schema;
    }

    @Override
    public JavaTypeFactory getTypeFactory() {
      return types;
    }

    @Override
    public QueryProvider getQueryProvider() {
      return Linq4j.DEFAULT_PROVIDER;
    }

    @Override
    public @Nullable Object get(String name) {
      return variables.get(name);
    }
  }
}
