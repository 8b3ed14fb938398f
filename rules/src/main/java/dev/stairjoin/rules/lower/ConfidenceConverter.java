package dev.stairjoin.rules.lower;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.sql.LiftedLiteral;
import dev.stairjoin.sql.validate.ConfidenceOperators;
import dev.stairjoin.sql.validate.ConfidenceValidator;
import dev.stairjoin.sql.validate.ValidatedClauses;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Converts a validated statement. It builds TOP-K and thresholds from sorts and filters, and leaves
 * CONF() calls and {@link Boundary} marks for {@link Lowering}.
 */
final class ConfidenceConverter extends SqlToRelConverter {
  /** IN lists stay predicates of one table up to this size. Longer ones outgrow a Java method. */
  private static final int MAX_IN_PREDICATE = 256;

  /** A sort in a sub-query is kept, since an outer LIMIT may rely on it. */
  private static final Config NAIVE =
      config()
          .withExpand(false)
          .withRemoveSortInSubQuery(false)
          .withInSubQueryThreshold(MAX_IN_PREDICATE);

  private final ConfidenceValidator statement;
  private final ViewExpansion views;
  private final boolean extension;
  private final Map<Integer, RelDataType> thresholdTypes = new HashMap<>();

  /** The sort keys of each query being converted. A collation would drop the repeated ones. */
  private final IdentityHashMap<SqlSelect, List<RelFieldCollation>> sortKeys =
      new IdentityHashMap<>();

  /** The queries whose GROUP BY is being converted, as opposed to their DISTINCT. */
  private final Set<Blackboard> grouping = new HashSet<>();

  /** Creates a converter. Without {@code extension}, it marks nothing. */
  ConfidenceConverter(
      RelOptCluster cluster,
      Prepare.CatalogReader catalog,
      ConfidenceValidator statement,
      ViewExpansion views,
      boolean extension) {
    super(views, statement, catalog, cluster, StandardConvertletTable.INSTANCE, NAIVE);
    this.statement = statement;
    this.views = views;
    this.extension = extension;
  }

  /** Describes the parameters, once the statement is converted. */
  List<Parameter> parameters() {
    List<Parameter> parameters = new ArrayList<>();
    for (SqlDynamicParam node : statement.parameters().all()) {
      while (parameters.size() < node.getIndex()) {
        parameters.add(
            new Parameter(typeFactory.createSqlType(SqlTypeName.ANY), Parameter.Role.VALUE));
      }
      parameters.add(describe(node));
    }
    return List.copyOf(parameters);
  }

  private Parameter describe(SqlDynamicParam node) {
    RelDataType threshold =
        thresholdTypes.getOrDefault(node.getIndex(), typeFactory.createSqlType(SqlTypeName.DOUBLE));
    return switch (statement.parameters().roleOf(node)) {
      case COUNT ->
          new Parameter(typeFactory.createSqlType(SqlTypeName.INTEGER), Parameter.Role.COUNT);
      case PROBABILITY -> new Parameter(threshold, Parameter.Role.PROBABILITY);
      case SCORE -> new Parameter(threshold, Parameter.Role.SCORE);
      case VALUE -> new Parameter(typeOfValue(node), Parameter.Role.VALUE);
    };
  }

  private RelDataType typeOfValue(SqlDynamicParam node) {
    if (node instanceof LiftedLiteral lifted) {
      return statement.resolveLiteral(lifted.original()).createSqlType(typeFactory);
    }
    RelDataType inferred = statement.getValidatedNodeTypeIfKnown(node);
    if (inferred == null) {
      throw new StairjoinException(
          "The type of the parameter at "
              + node.getParserPosition()
              + " is unknown. Write CAST(? AS type)");
    }
    return inferred;
  }

  @Override
  public RexDynamicParam convertDynamicParam(SqlDynamicParam node) {
    return rexBuilder.makeDynamicParam(describe(node).type(), node.getIndex());
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard bb) {
    if (!(node instanceof SqlCall call)) {
      return null;
    }
    if (ConfidenceOperators.MEASURES.contains(call.getOperator())) {
      return ConfCalls.create(rexBuilder, call.getOperator());
    }
    if (call.getOperator().equals(ConfidenceOperators.LIFTED)) {
      return convertDynamicParam(call.operand(0));
    }
    if (!call.getOperator().equals(ConfidenceOperators.REACHES)) {
      return null;
    }
    Threshold threshold = new Threshold(rexBuilder, bb.convertExpression(call.operand(0)));
    if (call.getOperandList().get(1) instanceof SqlDynamicParam parameter) {
      thresholdTypes.put(parameter.getIndex(), threshold.parameterType());
      return threshold.reaches(convertDynamicParam(parameter));
    }
    return threshold.reaches(call.<SqlLiteral>operand(1).getValueAs(BigDecimal.class));
  }

  @Override
  public RelNode toRel(RelOptTable table, List<RelHint> hints) {
    ViewTable stock = table.unwrap(ViewTable.class);
    if (stock != null) {
      return views.expand(stock, table, extension);
    }
    ViewDefinition view = table.unwrap(ViewDefinition.class);
    return view == null ? super.toRel(table, hints) : views.expand(view, table, extension);
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    RelNode rel = super.convertSelect(select, top);
    return statement.clausesOf(select).scored() && !top ? Boundary.scored(rel, select) : rel;
  }

  @Override
  protected void convertFrom(
      Blackboard bb, @Nullable SqlNode from, @Nullable List<String> columnNames) {
    super.convertFrom(bb, from, columnNames);
    if (extension && from != null && from.getKind() != SqlKind.JOIN) {
      RelNode table =
          Boundary.around(
              requireNonNull(bb.root), from, columnNames == null ? List.of() : columnNames);
      if (table instanceof Boundary) {
        bb.setRoot(table, true);
      }
    }
  }

  @Override
  protected void convertAgg(
      Blackboard bb, SqlSelect select, List<SqlNode> orderExprs, List<SqlNode> extras) {
    grouping.add(bb);
    super.convertAgg(bb, select, orderExprs, extras);
    grouping.remove(bb);
  }

  @Override
  protected RelNode createAggregate(
      Blackboard bb,
      ImmutableBitSet groupSet,
      ImmutableList<ImmutableBitSet> groupSets,
      List<AggregateCall> calls) {
    if (extension
        && !grouping.contains(bb)
        && bb.scope.getNode() instanceof SqlSelect select
        && select.isDistinct()) {
      RelNode distinct = DistinctRows.mergingConfidence(requireNonNull(bb.root));
      if (distinct != null) {
        return distinct;
      }
    }
    return super.createAggregate(bb, groupSet, groupSets, calls);
  }

  @Override
  protected void gatherOrderExprs(
      Blackboard bb,
      SqlSelect select,
      @Nullable SqlNodeList orderList,
      List<SqlNode> hiddenKeys,
      List<RelFieldCollation> keys) {
    super.gatherOrderExprs(bb, select, orderList, hiddenKeys, keys);
    sortKeys.put(select, keys);
  }

  @Override
  protected void convertOrder(
      SqlSelect select,
      Blackboard bb,
      RelCollation collation,
      List<SqlNode> hiddenKeys,
      @Nullable SqlNode offset,
      @Nullable SqlNode fetch) {
    ValidatedClauses clauses = statement.clausesOf(select);
    if (clauses.mergedFilter() != null) {
      bb.setRoot(
          LogicalFilter.create(
              requireNonNull(bb.root), bb.convertExpression(clauses.mergedFilter())),
          false);
    }
    SqlNode topK = clauses.topK();
    if (topK == null) {
      super.convertOrder(select, bb, collation, hiddenKeys, offset, fetch);
      return;
    }
    List<RelFieldCollation> keys = requireNonNull(sortKeys.get(select));
    RelCollation cut = collation(clauses.breaksTies() ? keys : keys.subList(0, 1));
    RelCollation shown = keys.size() == 1 ? cut : collation(Util.skip(keys));
    if (shown.equals(cut) && offset == null && fetch == null) {
      super.convertOrder(select, bb, cut, hiddenKeys, null, topK);
    } else {
      bb.setRoot(
          LogicalSort.create(requireNonNull(bb.root), cut, null, convertExpression(topK)), false);
      super.convertOrder(select, bb, shown, hiddenKeys, offset, fetch);
    }
  }

  private RelCollation collation(List<RelFieldCollation> keys) {
    return cluster.traitSet().canonize(RelCollations.of(keys));
  }
}
