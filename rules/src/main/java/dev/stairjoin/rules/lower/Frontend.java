package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.sql.StairjoinParser;
import dev.stairjoin.sql.validate.ConfidenceValidator;
import dev.stairjoin.sql.validate.Uncertainty;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlValidator;

/** Validates a statement and lowers it to its naive plan. */
public final class Frontend {
  private final RelOptCluster cluster;
  private final Prepare.CatalogReader catalog;
  private final SqlOperatorTable operators;
  private final SqlValidator.Config validatorConfig;
  private final SqlParser.Config parserConfig;
  private final Consumer<SqlNode> preparation;

  /** Creates a front end. {@code operators} need not contain CONF(). */
  public Frontend(
      RelOptCluster cluster,
      Prepare.CatalogReader catalog,
      SqlOperatorTable operators,
      SqlValidator.Config validatorConfig,
      SqlParser.Config parserConfig) {
    this(cluster, catalog, operators, validatorConfig, parserConfig, statement -> {});
  }

  /** Creates a front end that lets {@code preparation} edit each statement and view as parsed. */
  public Frontend(
      RelOptCluster cluster,
      Prepare.CatalogReader catalog,
      SqlOperatorTable operators,
      SqlValidator.Config validatorConfig,
      SqlParser.Config parserConfig,
      Consumer<SqlNode> preparation) {
    this.preparation = preparation;
    this.cluster = cluster;
    this.catalog = catalog;
    this.operators = operators;
    this.validatorConfig = validatorConfig;
    this.parserConfig = parserConfig;
  }

  /**
   * Lowers a query or an INSERT. Validation changes the tree, so pass each tree once.
   *
   * @throws CalciteContextException if the statement is not valid
   * @throws StairjoinException if it needs a probability that cannot be computed
   */
  public LoweredQuery lower(SqlNode queryOrInsert) {
    return lower(validate(queryOrInsert), new ViewExpansion(this));
  }

  /**
   * Lowers a query for a planner that treats order as a trait. The root keeps any sort keys that
   * are not selected, and says which columns are.
   */
  public RelRoot lowerToRoot(SqlNode query) {
    Validated statement = validate(query);
    boolean extension = statement.validator.usesExtension();
    ViewExpansion views = new ViewExpansion(this);
    RelRoot root =
        new ConfidenceConverter(cluster, catalog, statement.validator, views, extension)
            .convertQuery(statement.node, false, true);
    return extension ? root.withRel(Lowering.lower(root.rel)) : root;
  }

  /** Returns a front end that looks names up in another schema. */
  Frontend in(List<String> schemaPath) {
    return new Frontend(
        cluster,
        catalog.withSchemaPath(schemaPath),
        operators,
        validatorConfig,
        parserConfig,
        preparation);
  }

  /**
   * Validates a view and returns it as a table.
   *
   * @param columnNames names for its columns, or none to keep those of the query
   */
  public ViewDefinition defineView(String sql, List<String> columnNames) {
    Validated query = validate(sql);
    LoweredQuery lowered = lower(query, new ViewExpansion(this));
    if (!lowered.parameters().isEmpty()) {
      throw new StairjoinException("A view cannot contain a parameter");
    }
    RelDataType rowType = lowered.rowType();
    List<String> names = columnNames.isEmpty() ? rowType.getFieldNames() : columnNames;
    if (names.size() != rowType.getFieldCount()) {
      throw new StairjoinException(
          "The view names "
              + names.size()
              + " columns, but its query has "
              + rowType.getFieldCount());
    }
    Set<String> seen = catalog.nameMatcher().createSet();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new StairjoinException(
            "The view has two columns named " + name + ". Rename one with AS");
      }
    }
    return new ViewDefinition(
        sql,
        cluster.getTypeFactory().createStructType(RelOptUtil.getFieldTypeList(rowType), names),
        query.uncertainty());
  }

  /** A statement, with the validator that knows its types and scopes. */
  record Validated(ConfidenceValidator validator, SqlNode node) {
    Uncertainty uncertainty() {
      return Uncertainty.ofQuery(validator, node);
    }
  }

  Validated validate(String sql) {
    return validate(StairjoinParser.parse(sql, parserConfig));
  }

  private Validated validate(SqlNode statement) {
    preparation.accept(statement);
    ConfidenceValidator validator =
        new ConfidenceValidator(operators, catalog, cluster.getTypeFactory(), validatorConfig);
    return new Validated(validator, validator.validate(statement));
  }

  /** Converts a view. The result is not lowered yet if the query around it uses the extension. */
  RelNode convertView(Validated view, ViewExpansion views, boolean insideExtension) {
    boolean extension = insideExtension || view.validator.usesExtension();
    RelNode rel =
        new ConfidenceConverter(cluster, catalog, view.validator, views, extension)
            .convertQuery(view.node, false, false)
            .project();
    return extension && !insideExtension ? Lowering.lower(rel) : rel;
  }

  private LoweredQuery lower(Validated statement, ViewExpansion views) {
    boolean extension = statement.validator.usesExtension();
    ConfidenceConverter converter =
        new ConfidenceConverter(cluster, catalog, statement.validator, views, extension);
    RelRoot root = converter.convertQuery(statement.node, false, true);
    RelNode rel = root.kind.belongsTo(SqlKind.DML) ? root.rel : root.project();
    return new LoweredQuery(
        extension ? Lowering.lower(rel) : rel,
        root.kind.belongsTo(SqlKind.DML) ? rel.getRowType() : root.validatedRowType,
        converter.parameters());
  }
}
