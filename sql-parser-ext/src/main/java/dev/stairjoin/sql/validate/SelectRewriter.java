package dev.stairjoin.sql.validate;

import dev.stairjoin.sql.ConfidenceClauses;
import dev.stairjoin.sql.SortKeys;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Rewrites the clauses of one SELECT, and its uses of {@code conf}, into ordinary expressions. */
final class SelectRewriter {
  private static final String USE_WHERE = "Filter the rows being aggregated with WHERE CONF() >= t";

  private final ConfidenceValidator validator;
  private final SqlSelect select;
  private final @Nullable ConfidenceClauses clauses;
  private final ConfLookup lookup;
  private final ConfResolver inputs;
  private final ConfResolver outputs;
  private @Nullable SqlNode score;
  private @Nullable SqlNode mergedFilter;
  private boolean breaksTies;

  SelectRewriter(ConfidenceValidator validator, SqlSelect select) {
    this.validator = validator;
    this.select = select;
    this.clauses = ConfidenceClauses.detach(select);
    this.lookup = new ConfLookup(validator, select);
    this.inputs = new ConfResolver(this::confidence, lookup::findsInput);
    this.outputs = new ConfResolver(this::confidence, lookup::findsOutputOrInput);
  }

  ConfLookup lookup() {
    return lookup;
  }

  ValidatedClauses result() {
    return clauses == null
        ? ValidatedClauses.NONE
        : new ValidatedClauses(score != null, mergedFilter, clauses.topK(), breaksTies);
  }

  /** Rewrites all but ORDER BY. FROM must be valid. */
  void rewriteBody() {
    if (clauses != null) {
      checkPlacement(clauses);
      score = clauses.score() == null ? null : validateScore(clauses.score());
    }
    SqlConformance dialect = validator.config().conformance();
    select.setWhere(resolve(inputs, select.getWhere()));
    select.setGroupBy(
        (SqlNodeList)
            resolve(dialect.isGroupByAlias() ? outputsByAlias() : inputs, select.getGroup()));
    select.setHaving(
        resolve(dialect.isHavingAlias() ? outputsByAlias() : inputs, select.getHaving()));
    select.setQualify(resolve(outputsByAlias(), select.getQualify()));
    rewriteAll(select.getWindowList(), inputs::resolve);
    rewriteAll(select.getSelectList(), this::rewriteItem);
    if (clauses != null && clauses.threshold() != null) {
      applyThreshold(clauses.threshold());
    }
  }

  /** Rewrites ORDER BY, and puts the score first for TOP-K. The select list must be valid. */
  void rewriteOrder() {
    SqlNodeList keys = select.getOrderList();
    if (keys == null) {
      return;
    }
    SqlNodeList rewritten = new SqlNodeList(keys.getParserPosition());
    if (clauses != null && clauses.topK() != null) {
      rewritten.add(bestFirst(confidence(), clauses.topK()));
      breaksTies = !keys.isEmpty() && SortKeys.isConfDescending(keys.get(0));
    }
    keys.forEach(key -> rewritten.add(rewriteKey(key)));
    select.setOrderBy(rewritten);
  }

  private ConfResolver outputsByAlias() {
    return new ConfResolver(this::confidence, conf -> lookup.hasAlias() || lookup.findsInput(conf));
  }

  private SqlNode confidence() {
    validator.noteExtension();
    return score != null ? score : ConfidenceOperators.CONF.createCall(select.getParserPosition());
  }

  private boolean merges() {
    return !validator.hasAggregates(select) && (select.isDistinct() || select.getGroup() != null);
  }

  private void checkPlacement(ConfidenceClauses written) {
    if (validator.hasAggregates(select)
        && (select.getGroup() != null || written.score() != null || written.topK() != null)) {
      throw ConfidenceValidator.error(
          written.pos(),
          written.name()
              + " cannot close a query with aggregates"
              + (select.getGroup() != null ? " and GROUP BY. " : ". ")
              + USE_WHERE);
    }
    if (written.score() != null && merges()) {
      throw ConfidenceValidator.error(
          written.pos(),
          "CONFIDENCE BY cannot close a query with DISTINCT or GROUP BY, which merge rows of different scores."
              + " Group them and ORDER BY MAX(score) DESC");
    }
  }

  private SqlNode validateScore(SqlNode written) {
    SqlValidatorScope scope = validator.getWhereScope(select);
    SqlNode expanded = validator.expand(inputs.resolve(written), scope);
    RelDataType type = validator.validateRowExpression(scope, expanded, "CONFIDENCE BY");
    if (!SqlTypeUtil.isNumeric(type)) {
      throw ConfidenceValidator.error(
          written.getParserPosition(), "CONFIDENCE BY needs a numeric expression, not " + type);
    }
    return expanded;
  }

  private void applyThreshold(SqlNode threshold) {
    SqlParserPos pos = threshold.getParserPosition();
    SqlNode reaches = ConfidenceOperators.REACHES.createCall(pos, confidence(), threshold);
    SqlNode where = select.getWhere();
    if (merges()) {
      mergedFilter = reaches;
    } else {
      select.setWhere(
          where == null ? reaches : SqlStdOperatorTable.AND.createCall(pos, where, reaches));
    }
  }

  private SqlNode rewriteItem(SqlNode item) {
    SqlNode rewritten = inputs.resolve(item);
    SqlOperator measure =
        inputs.meansConfidence(item)
            ? ConfidenceOperators.CONF
            : ConfidenceOperators.measureCalledBy(item);
    return measure == null
        ? rewritten
        : SqlValidatorUtil.addAlias(rewritten, measure.getName().toLowerCase(Locale.ROOT));
  }

  private SqlNode rewriteKey(SqlNode key) {
    SqlNode bare = SortKeys.bareConf(key);
    if (bare != null) {
      SqlNode value = valueOfBareConf(bare);
      return value == null ? SortKeys.withNullOrderOf(key, bare) : bestFirst(value, key);
    }
    if (SortKeys.withoutNullOrder(key) instanceof SqlCall call
        && call.getKind() == SqlKind.DESCENDING
        && outputs.meansConfidence(call.operand(0))) {
      return bestFirst(confidence(), key);
    }
    return outputs.meansConfidence(key) ? notAnOrdinal(confidence()) : outputs.resolve(key);
  }

  /** Returns what {@code ORDER BY CONF} sorts by, or null if it is an ordinary name here. */
  private @Nullable SqlNode valueOfBareConf(SqlNode conf) {
    if (validator.hasAggregates(select)) {
      if (conf instanceof SqlIdentifier name
          && (lookup.countOutputs() == 1 || lookup.findsGroupKey(name))) {
        return null;
      }
      throw ConfidenceValidator.error(
          conf.getParserPosition(),
          "ORDER BY CONF cannot close a query with aggregates. " + USE_WHERE);
    }
    if (!outputs.meansConfidence(conf)
        && score == null
        && Uncertainty.ofInputs(validator, select) != Uncertainty.UNCERTAIN) {
      return null;
    }
    SqlNode aliased = lookup.aliasedExpression();
    return aliased != null ? aliased : confidence();
  }

  /** Unknown confidences rank last, unless the key as written says otherwise. */
  private static SqlNode bestFirst(SqlNode value, SqlNode written) {
    SqlParserPos pos = written.getParserPosition();
    SqlNode descending = SqlStdOperatorTable.DESC.createCall(pos, notAnOrdinal(value));
    return SortKeys.hasNullOrder(written)
        ? SortKeys.withNullOrderOf(written, descending)
        : SqlStdOperatorTable.NULLS_LAST.createCall(pos, descending);
  }

  private static SqlNode notAnOrdinal(SqlNode value) {
    return value instanceof SqlNumericLiteral
        ? SqlStdOperatorTable.UNARY_PLUS.createCall(value.getParserPosition(), value)
        : value;
  }

  private static @Nullable SqlNode resolve(ConfResolver resolver, @Nullable SqlNode node) {
    return node == null ? null : resolver.resolve(node);
  }

  /** In place, since the validator already holds the list. */
  private static void rewriteAll(SqlNodeList list, UnaryOperator<SqlNode> rewrite) {
    for (int i = 0; i < list.size(); i++) {
      list.set(i, rewrite.apply(list.get(i)));
    }
  }
}
