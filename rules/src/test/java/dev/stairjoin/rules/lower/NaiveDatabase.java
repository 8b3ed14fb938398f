package dev.stairjoin.rules.lower;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.ImmutableList;
import dev.stairjoin.sql.StairjoinParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.DataContexts;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.adapter.enumerable.EnumerableValues;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.util.ImmutableBitSet;

/** Small tables in memory, and Calcite's stock operators to run the naive plan on them. */
final class NaiveDatabase {
  private static final SqlParser.Config PARSER =
      SqlParser.config().withUnquotedCasing(Casing.UNCHANGED).withCaseSensitive(false);

  private final CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
  private final JavaTypeFactoryImpl types = new JavaTypeFactoryImpl();

  /** Adds a table whose scan numbers its rows. Columns are "name TYPE", and all nullable. */
  NaiveDatabase table(String name, String columns, String... rows) {
    schema.add(name, new Rows(rowType(columns), List.of(rows), true, List.of()));
    return this;
  }

  /** Adds a table with an ordinary scan. A column named key is its declared key. */
  NaiveDatabase foreignTable(String name, String columns, String... rows) {
    RelDataType rowType = rowType(columns);
    int key = rowType.getFieldNames().indexOf("key");
    schema.add(
        name,
        new Rows(
            rowType, List.of(rows), false, key < 0 ? List.of() : List.of(ImmutableBitSet.of(key))));
    return this;
  }

  NaiveDatabase view(String name, String sql, String... columns) {
    schema.add(name, frontend().defineView(sql, List.of(columns)));
    return this;
  }

  static SqlNode parse(String sql) {
    return StairjoinParser.parse(sql, PARSER);
  }

  LoweredQuery lower(SqlNode query) {
    return frontend().lower(query);
  }

  String plan(String sql) {
    return RelOptUtil.toString(lower(parse(sql)).rel());
  }

  /** Returns the rows as "a b; c d", with doubles rounded to 12 digits. */
  String run(String sql, Object... parameters) {
    return run(lower(parse(sql)), parameters);
  }

  String run(LoweredQuery query, Object... parameters) {
    Map<String, Object> variables = new HashMap<>();
    for (int i = 0; i < parameters.length; i++) {
      variables.put("?" + i, query.parameters().get(i).check(parameters[i]));
    }
    RelNode rel = query.rel();
    RelNode physical =
        Programs.standard()
            .run(
                rel.getCluster().getPlanner(),
                rel,
                rel.getTraitSet().replace(EnumerableConvention.INSTANCE).simplify(),
                List.of(),
                List.of());
    Bindable<?> code =
        EnumerableInterpretable.toBindable(
            variables, null, (EnumerableRel) physical, EnumerableRel.Prefer.ARRAY);
    List<String> rows = new ArrayList<>();
    for (Object row : code.bind(DataContexts.of(variables::get))) {
      Object[] cells = row instanceof Object[] array ? array : new Object[] {row};
      assertThat(cells.length, is(query.rowType().getFieldCount()));
      rows.add(Arrays.stream(cells).map(NaiveDatabase::show).collect(Collectors.joining(" ")));
    }
    return String.join("; ", rows);
  }

  private static String show(Object cell) {
    return cell instanceof Double number
        ? new BigDecimal(number, new MathContext(12)).stripTrailingZeros().toPlainString()
        : String.valueOf(cell);
  }

  private Frontend frontend() {
    VolcanoPlanner planner = new VolcanoPlanner();
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
    EnumerableRules.rules().stream()
        .filter(
            rule ->
                !rule.equals(EnumerableRules.ENUMERABLE_MERGE_JOIN_RULE)
                    && !rule.equals(EnumerableRules.ENUMERABLE_MERGE_UNION_RULE))
        .forEach(planner::addRule);
    planner.addRule(CoreRules.PROJECT_TO_LOGICAL_PROJECT_AND_WINDOW);
    planner.addRule(CoreRules.AGGREGATE_REDUCE_FUNCTIONS);
    planner.addRule(
        ConverterRule.Config.INSTANCE
            .withConversion(Scan.class, Convention.NONE, EnumerableConvention.INSTANCE, "Read")
            .withRuleFactory(Read::new)
            .toRule());
    CalciteConnectionConfig names =
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");
    return new Frontend(
        RelOptCluster.create(planner, new RexBuilder(types)),
        new CalciteCatalogReader(schema, List.of(), types, names),
        SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
            SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL),
        SqlValidator.Config.DEFAULT,
        PARSER);
  }

  private RelDataType rowType(String columns) {
    RelDataTypeFactory.Builder row = types.builder();
    for (String column : columns.split(", ")) {
      String[] words = column.split(" ");
      SqlTypeName type = SqlTypeName.valueOf(words[1]);
      row.add(
              words[0],
              type == SqlTypeName.DECIMAL
                  ? types.createSqlType(type, 6, 3)
                  : types.createSqlType(type))
          .nullable(!words[0].equals("key"));
    }
    return row.build();
  }

  private static final class Rows extends AbstractTable implements TranslatableTable {
    private final RelDataType rowType;
    private final List<String> rows;
    private final boolean identified;
    private final List<ImmutableBitSet> keys;

    Rows(RelDataType rowType, List<String> rows, boolean identified, List<ImmutableBitSet> keys) {
      this.rowType = rowType;
      this.rows = rows;
      this.identified = identified;
      this.keys = keys;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory unused) {
      return rowType;
    }

    @Override
    public Statistic getStatistic() {
      return Statistics.of(rows.size(), keys);
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      return identified
          ? new NumberingScan(context.getCluster(), table)
          : new Scan(context.getCluster(), table);
    }
  }

  private static class Scan extends TableScan {
    Scan(RelOptCluster cluster, RelOptTable table) {
      super(cluster, cluster.traitSetOf(Convention.NONE), List.of(), table);
    }

    Values values(boolean numbered) {
      RexBuilder rex = getCluster().getRexBuilder();
      RelDataTypeFactory.Builder columns =
          rex.getTypeFactory().builder().addAll(getRowType().getFieldList());
      RelDataType type = (numbered ? columns.add("$row", SqlTypeName.INTEGER) : columns).build();
      List<ImmutableList<RexLiteral>> tuples = new ArrayList<>();
      for (String row : table.unwrap(Rows.class).rows) {
        String[] cells = (row + " " + tuples.size()).split(" ");
        tuples.add(
            type.getFieldList().stream()
                .map(field -> literal(rex, cells[field.getIndex()], field.getType()))
                .collect(ImmutableList.toImmutableList()));
      }
      return LogicalValues.create(getCluster(), type, ImmutableList.copyOf(tuples));
    }

    private static RexLiteral literal(RexBuilder rex, String cell, RelDataType type) {
      return cell.equals("null")
          ? rex.makeNullLiteral(type)
          : rex.makeLiteral(SqlTypeUtil.isNumeric(type) ? new BigDecimal(cell) : cell, type);
    }
  }

  private static final class NumberingScan extends Scan implements IdentifiedScan {
    NumberingScan(RelOptCluster cluster, RelOptTable table) {
      super(cluster, table);
    }

    @Override
    public RelNode withConfidence(int column) {
      Values values = values(true);
      values
          .getTuples()
          .forEach(
              row -> ConfidenceCheck.check(row.get(column).getValueAs(Double.class), "the scan"));
      return values;
    }

    @Override
    public Optional<RelNode> withRowNumbers() {
      return Optional.of(values(true));
    }
  }

  private static final class Read extends ConverterRule {
    Read(Config config) {
      super(config);
    }

    @Override
    public RelNode convert(RelNode scan) {
      return EnumerableValues.create(
          scan.getCluster(), scan.getRowType(), ((Scan) scan).values(false).getTuples());
    }
  }
}
