package dev.stairjoin.rules.embed;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.rules.lower.Frontend;
import dev.stairjoin.sql.StairjoinParser;
import java.util.List;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.FrameworkConfig;

/** The confidence clauses for an engine that is configured through Calcite's {@code Frameworks}. */
public final class StairjoinSql {
  private StairjoinSql() {}

  /**
   * Parses, validates and converts a query, in place of those three steps of a {@link
   * org.apache.calcite.tools.Planner}. The result has stock logical operators only, and belongs to
   * a Volcano planner with Calcite's default rules.
   *
   * @throws dev.stairjoin.sql.SyntaxException if the text does not parse
   * @throws org.apache.calcite.runtime.CalciteContextException if the query is not valid
   * @throws StairjoinException if it needs a probability that cannot be computed
   */
  public static RelRoot toRel(FrameworkConfig config, String sql) {
    SqlNode query = StairjoinParser.parse(sql, config.getParserConfig());
    if (!query.isA(SqlKind.QUERY)) {
      throw new StairjoinException("Expected a query, not " + query.getKind());
    }
    JavaTypeFactory types = new JavaTypeFactoryImpl(config.getTypeSystem());
    CalciteConnectionConfig dialect = dialect(config);
    CalciteSchema schema =
        CalciteSchema.from(requireNonNull(config.getDefaultSchema(), "a default schema"));
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(schema.root(), schema.path(null), types, dialect);
    SqlValidator.Config validator =
        config
            .getSqlValidatorConfig()
            .withDefaultNullCollation(dialect.defaultNullCollation())
            .withLenientOperatorLookup(dialect.lenientOperatorLookup())
            .withConformance(config.getParserConfig().conformance());
    return new Frontend(
            RelOptCluster.create(planner(config), new RexBuilder(types)),
            catalog,
            SqlOperatorTables.chain(config.getOperatorTable(), catalog),
            validator,
            config.getParserConfig())
        .lowerToRoot(query);
  }

  private static CalciteConnectionConfig dialect(FrameworkConfig config) {
    CalciteConnectionConfigImpl given =
        config
            .getContext()
            .maybeUnwrap(CalciteConnectionConfigImpl.class)
            .orElse(CalciteConnectionConfig.DEFAULT);
    CalciteConnectionProperty property = CalciteConnectionProperty.CASE_SENSITIVE;
    return given.isSet(property)
        ? given
        : given.set(property, String.valueOf(config.getParserConfig().caseSensitive()));
  }

  private static RelOptPlanner planner(FrameworkConfig config) {
    RelOptPlanner planner = new VolcanoPlanner(config.getCostFactory(), config.getContext());
    if (config.getTraitDefs() == null) {
      List.of(ConventionTraitDef.INSTANCE, RelCollationTraitDef.INSTANCE)
          .forEach(planner::addRelTraitDef);
    } else {
      config.getTraitDefs().forEach(planner::addRelTraitDef);
    }
    RelOptUtil.registerDefaultRules(planner, false, false);
    planner.setExecutor(config.getExecutor());
    return planner;
  }
}
