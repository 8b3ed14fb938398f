package dev.stairjoin.sql.validate;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.sql.ConfidenceClauses;
import dev.stairjoin.sql.LiftedLiteral;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SelectNamespace;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Validates one statement that may use the confidence clauses. Afterwards the tree holds ordinary
 * SQL plus {@link ConfidenceOperators}, and {@link #clausesOf} tells the converter the rest.
 */
public final class ConfidenceValidator extends SqlValidatorImpl {
  private final IdentityHashMap<SqlSelect, SelectRewriter> rewriters = new IdentityHashMap<>();
  private final StatementParameters parameters = new StatementParameters();
  private final Set<SqlNode> wrapped = new HashSet<>();
  private boolean usesExtension;

  public ConfidenceValidator(
      SqlOperatorTable operators,
      SqlValidatorCatalogReader catalog,
      RelDataTypeFactory types,
      Config config) {
    super(operators, catalog, types, config.withIdentifierExpansion(true).withCallRewrite(true));
  }

  /** Returns whether the statement itself, apart from its views, uses CONF() or a clause. */
  public boolean usesExtension() {
    return usesExtension;
  }

  public ValidatedClauses clausesOf(SqlSelect select) {
    SelectRewriter rewriter = rewriters.get(select);
    return rewriter == null ? ValidatedClauses.NONE : rewriter.result();
  }

  public StatementParameters parameters() {
    return parameters;
  }

  @Override
  public SqlNode validate(SqlNode statement) {
    parameters.collect(statement);
    return super.validate(statement);
  }

  @Override
  protected @Nullable SqlNode performUnconditionalRewrites(
      @Nullable SqlNode node, boolean underFrom) {
    if (node instanceof LiftedLiteral lifted && parameters.roleOf(lifted) == ParameterRole.VALUE) {
      return ConfidenceOperators.LIFTED.createCall(lifted.getParserPosition(), lifted);
    }
    SqlOperator measure = ConfidenceOperators.measureCalledBy(node);
    if (node != null && measure != null) {
      noteExtension();
      return measure.createCall(node.getParserPosition());
    }
    return super.performUnconditionalRewrites(node, underFrom);
  }

  @Override
  protected SelectNamespace createSelectNamespace(SqlSelect select, SqlNode enclosingNode) {
    // TOP-K adds a sort key later, and only a query with an ORDER BY gets a scope for its keys.
    ConfidenceClauses clauses = ConfidenceClauses.of(select);
    if (clauses != null && clauses.topK() != null && select.getOrderList() == null) {
      select.setOrderBy(SqlNodeList.EMPTY);
    }
    usesExtension |= clauses != null;
    if (ConfidenceClauses.isWrapper(select)) {
      wrapped.add(requireNonNull(select.getFrom()));
    }
    return super.createSelectNamespace(select, enclosingNode);
  }

  @Override
  protected SetopNamespace createSetopNamespace(SqlCall call, SqlNode enclosingNode) {
    if (!wrapped.contains(call)) {
      return super.createSetopNamespace(call, enclosingNode);
    }
    // The wrapper's star refers to columns by name, so it would find two of one name ambiguous.
    return new SetopNamespace(this, call, enclosingNode) {
      @Override
      public RelDataType validateImpl(RelDataType target) {
        RelDataType row = super.validateImpl(target);
        boolean caseSensitive = getCatalogReader().nameMatcher().isCaseSensitive();
        return getTypeFactory()
            .createStructType(
                RelOptUtil.getFieldTypeList(row),
                SqlValidatorUtil.uniquify(row.getFieldNames(), caseSensitive));
      }
    };
  }

  @Override
  protected void validateWhereClause(SqlSelect select) {
    // This is the first step after FROM, whose columns decide what a bare conf means.
    if (!rewriters.containsKey(select)) {
      SelectRewriter rewriter = new SelectRewriter(this, select);
      rewriters.put(select, rewriter);
      rewriter.rewriteBody();
    }
    super.validateWhereClause(select);
  }

  @Override
  protected void validateOrderList(SqlSelect select) {
    requireNonNull(rewriters.get(select)).rewriteOrder();
    super.validateOrderList(select);
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
    boolean typedElsewhere =
        node instanceof SqlDynamicParam parameter
            && (parameter instanceof LiftedLiteral
                || parameters.roleOf(parameter) != ParameterRole.VALUE);
    if (!typedElsewhere) {
      super.inferUnknownTypes(inferred, scope, node);
    }
  }

  void noteExtension() {
    usesExtension = true;
  }

  ConfLookup lookupOf(SqlSelect select) {
    return requireNonNull(rewriters.get(select)).lookup();
  }

  /** Unlike {@link #isAggregate(SqlSelect)}, this is false for a GROUP BY that only merges rows. */
  @SuppressWarnings("deprecation") // The finder behind isAggregate(SqlNode) has no other way in.
  boolean hasAggregates(SqlSelect select) {
    if (select.getGroup() == null) {
      return isAggregate(select);
    }
    return Stream.of(select.getSelectList(), select.getHaving(), select.getOrderList())
        .anyMatch(part -> part != null && isAggregate(part));
  }

  /** Validates an expression of one joined row, and returns its type. */
  RelDataType validateRowExpression(SqlValidatorScope scope, SqlNode expression, String clause) {
    validateWhereOrOn(
        scope,
        SqlStdOperatorTable.IS_NULL.createCall(expression.getParserPosition(), expression),
        clause);
    return deriveType(scope, expression);
  }

  public static CalciteContextException error(SqlParserPos pos, String message) {
    return new CalciteContextException(
        "At line " + pos.getLineNum() + ", column " + pos.getColumnNum(),
        new SqlValidatorException(message, null),
        pos.getLineNum(),
        pos.getColumnNum(),
        pos.getEndLineNum(),
        pos.getEndColumnNum());
  }
}
