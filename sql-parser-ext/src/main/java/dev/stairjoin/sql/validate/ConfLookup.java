package dev.stairjoin.sql.validate;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.sql.ConfidenceClauses;
import dev.stairjoin.sql.SortKeys;
import java.util.List;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Standard name lookup of {@code conf} in one query, without the errors. */
final class ConfLookup {
  private final ConfidenceValidator validator;
  private final SqlSelect select;

  /** The select list as it was written. Validation renames duplicates when it expands a star. */
  private final List<SqlNode> items;

  private final boolean wrapper;

  ConfLookup(ConfidenceValidator validator, SqlSelect select) {
    this.validator = validator;
    this.select = select;
    this.wrapper = ConfidenceClauses.isWrapper(select);
    this.items = List.copyOf(select.getSelectList());
  }

  /** Returns whether it names exactly one column of FROM, or else of an enclosing query. */
  boolean findsInput(SqlIdentifier conf) {
    if (isJoinKey(select.getFrom())) {
      return true;
    }
    try {
      validator.getWhereScope(select).fullyQualify(conf);
      return true;
    } catch (CalciteContextException missingOrAmbiguous) {
      return false;
    }
  }

  /** As {@link #findsInput}, in a clause that sees the select list first. */
  boolean findsOutputOrInput(SqlIdentifier conf) {
    long outputs = countOutputs();
    return outputs == 1 || (outputs == 0 && findsInput(conf));
  }

  /** Returns how many columns of the result are named conf. */
  long countOutputs() {
    long count = 0;
    for (SqlNode item : items) {
      if (item instanceof SqlIdentifier star && star.isStar()) {
        count += countColumns(star);
      } else if (SortKeys.isConfCall(item) || isConf(SqlValidatorUtil.alias(item))) {
        count++;
      }
    }
    return count;
  }

  /** Returns whether it names a column that the query groups by. */
  boolean findsGroupKey(SqlIdentifier conf) {
    return findsInput(conf)
        && validator.getSelectScope(select) instanceof AggregatingSelectScope groups
        && groups.resolved.get().isGroupingExpr(groups.fullyQualify(conf).identifier);
  }

  boolean hasAlias() {
    return items.stream().anyMatch(ConfLookup::isAliasedConf);
  }

  /** Returns the expression that is aliased {@code AS conf}, once the select list is valid. */
  @Nullable SqlNode aliasedExpression() {
    List<SqlNode> expanded = select.getSelectList();
    if (wrapper) {
      int column =
          aliasesConf(select.getFrom())
              ? ConfidenceColumn.of(validator.getValidatedNodeType(select))
              : -1;
      return column < 0 ? null : SqlUtil.stripAs(expanded.get(column));
    }
    // Expansion adds aliases of its own, so look for the very node that was written.
    for (SqlNode written : items) {
      for (SqlNode item : expanded) {
        if (isAliasedConf(written)
            && isAliasedConf(item)
            && ((SqlCall) item).operand(1) == ((SqlCall) written).operand(1)) {
          return SqlUtil.stripAs(item);
        }
      }
    }
    return null;
  }

  /** The first branch of a set operation names its columns. */
  private boolean aliasesConf(@Nullable SqlNode query) {
    if (query instanceof SqlSelect inner) {
      ConfLookup lookup = validator.lookupOf(inner);
      return lookup.items.stream().anyMatch(SortKeys::isConfCall)
          || lookup.aliasedExpression() != null;
    }
    if (query instanceof SqlWith with) {
      return aliasesConf(with.body);
    }
    return query instanceof SqlCall call
        && (call.isA(SqlKind.SET_QUERY) || call.getKind() == SqlKind.AS)
        && aliasesConf(call.operand(0));
  }

  private static boolean isAliasedConf(SqlNode item) {
    return item.getKind() == SqlKind.AS && isConf(SqlValidatorUtil.alias(item));
  }

  private long countColumns(SqlIdentifier star) {
    if (star.names.size() == 1 && isJoinKey(select.getFrom())) {
      return 1;
    }
    SelectScope from = requireNonNull(validator.getRawSelectScope(select));
    List<SqlValidatorNamespace> tables = from.getChildren();
    if (star.names.size() > 1) {
      SqlValidatorScope.ResolvedImpl table = new SqlValidatorScope.ResolvedImpl();
      from.resolve(
          Util.skipLast(star.names), validator.getCatalogReader().nameMatcher(), true, table);
      tables = table.count() == 1 ? List.of(table.only().namespace) : List.of();
    }
    return tables.stream()
        .flatMap(table -> table.getRowType().getFieldNames().stream())
        .filter(ConfLookup::isConf)
        .count();
  }

  private boolean isJoinKey(@Nullable SqlNode from) {
    List<String> keys = from instanceof SqlJoin join ? validator.usingNames(join) : null;
    return keys != null && keys.stream().anyMatch(ConfLookup::isConf);
  }

  private static boolean isConf(@Nullable String name) {
    return "conf".equalsIgnoreCase(name);
  }
}
