package dev.stairjoin.sql.validate;

import static java.util.Objects.requireNonNull;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorTable;

/** What a table or query is made of, as far as {@code ORDER BY CONF} needs to know. */
public enum Uncertainty {
  /** No uncertain table is involved. */
  CERTAIN,
  /** An aggregate over uncertain rows, which has no confidence of its own. */
  AGGREGATED,
  /** The rows have a confidence. */
  UNCERTAIN;

  /** A table, such as a view, whose columns do not tell. */
  public interface Known {
    Uncertainty uncertainty();
  }

  /** Describes the rows that FROM produces. */
  static Uncertainty ofInputs(ConfidenceValidator validator, SqlSelect select) {
    return requireNonNull(validator.getRawSelectScope(select)).getChildren().stream()
        .map(child -> ofTable(validator, child))
        .reduce(CERTAIN, Uncertainty::max);
  }

  /** Describes a validated query, ignoring the names of its own columns. */
  public static Uncertainty ofQuery(ConfidenceValidator validator, SqlNode query) {
    if (query instanceof SqlSelect select) {
      if (validator.clausesOf(select).scored()) {
        return UNCERTAIN;
      }
      Uncertainty inputs = ofInputs(validator, select);
      return inputs != CERTAIN && validator.hasAggregates(select) ? AGGREGATED : inputs;
    }
    if (query instanceof SqlWith with) {
      return ofQuery(validator, with.body);
    }
    if (query instanceof SqlWithItem item) {
      return ofQuery(validator, item.query);
    }
    if (query.isA(SqlKind.SET_QUERY)) {
      return ((SqlCall) query)
          .getOperandList().stream()
              .map(branch -> ofQuery(validator, branch))
              .reduce(CERTAIN, Uncertainty::max);
    }
    SqlValidatorNamespace renamed =
        query.getKind() == SqlKind.AS ? validator.getNamespace(((SqlCall) query).operand(0)) : null;
    return renamed == null ? CERTAIN : ofTable(validator, renamed);
  }

  private static Uncertainty ofTable(ConfidenceValidator validator, SqlValidatorNamespace table) {
    SqlValidatorNamespace source = table.resolve();
    SqlValidatorTable stored = source.getTable();
    Known view = stored == null ? null : stored.unwrap(Known.class);
    SqlNode query = source.getNode();
    Uncertainty inner =
        view != null ? view.uncertainty() : query != null ? ofQuery(validator, query) : CERTAIN;
    return inner == CERTAIN && ConfidenceColumn.of(table.getRowType()) >= 0 ? UNCERTAIN : inner;
  }

  private Uncertainty max(Uncertainty other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
