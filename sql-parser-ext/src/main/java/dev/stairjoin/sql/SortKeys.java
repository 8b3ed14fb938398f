package dev.stairjoin.sql;

import dev.stairjoin.sql.validate.ConfidenceValidator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPostfixOperator;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/** How {@code CONF} is spelt among the keys of an ORDER BY. */
public final class SortKeys {
  /**
   * Marks a bare {@code CONF} or {@code CONF()} with no direction, which Calcite's nodes cannot
   * tell from {@code CONF ASC}. Any validator but ours drops the mark.
   */
  private static final SqlOperator BEST_FIRST =
      new SqlPostfixOperator("BEST FIRST", SqlKind.OTHER, 20, null, null, null) {
        @Override
        public SqlNode rewriteCall(SqlValidator validator, SqlCall call) {
          return validator instanceof ConfidenceValidator ? call : call.operand(0);
        }
      };

  private SortKeys() {}

  /** Returns whether a node is the unqualified name {@code conf}. */
  public static boolean isConfName(SqlNode node) {
    return node instanceof SqlIdentifier id
        && id.isSimple()
        && id.getSimple().equalsIgnoreCase("conf");
  }

  /** Returns whether a node is the call {@code CONF()}. */
  public static boolean isConfCall(SqlNode node) {
    return node instanceof SqlCall call
        && call.getOperator() instanceof SqlFunction function
        && call.operandCount() == 0
        && function.getNameAsId().isSimple()
        && function.getName().equalsIgnoreCase("conf");
  }

  /** Marks a key that was written without ASC, if it is a bare {@code CONF}. */
  public static SqlNode markBareConf(SqlNode key) {
    SqlNode value = withoutNullOrder(key);
    boolean bare =
        isConfCall(value) || (isConfName(value) && !((SqlIdentifier) value).isComponentQuoted(0));
    return bare
        ? withNullOrderOf(key, BEST_FIRST.createCall(value.getParserPosition(), value))
        : key;
  }

  /** Returns the {@code CONF} or {@code CONF()} inside a marked key, or null for any other key. */
  public static @Nullable SqlNode bareConf(SqlNode key) {
    return withoutNullOrder(key) instanceof SqlCall call && BEST_FIRST.equals(call.getOperator())
        ? call.operand(0)
        : null;
  }

  /** Returns whether a key is a bare {@code CONF}, {@code CONF DESC} or {@code CONF() DESC}. */
  public static boolean isConfDescending(SqlNode key) {
    return bareConf(key) != null
        || (withoutNullOrder(key) instanceof SqlCall call
            && call.getKind() == SqlKind.DESCENDING
            && (isConfName(call.operand(0)) || isConfCall(call.operand(0))));
  }

  /** Strips NULLS FIRST or NULLS LAST. */
  public static SqlNode withoutNullOrder(SqlNode key) {
    return hasNullOrder(key) ? ((SqlCall) key).operand(0) : key;
  }

  /** Gives {@code key} the NULLS FIRST or NULLS LAST of {@code model}, if that has one. */
  public static SqlNode withNullOrderOf(SqlNode model, SqlNode key) {
    return hasNullOrder(model)
        ? ((SqlCall) model).getOperator().createCall(model.getParserPosition(), key)
        : key;
  }

  public static boolean hasNullOrder(SqlNode key) {
    return key.getKind() == SqlKind.NULLS_FIRST || key.getKind() == SqlKind.NULLS_LAST;
  }
}
