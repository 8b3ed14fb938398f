package dev.stairjoin.sql.validate;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.sql.SortKeys;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;

/**
 * Replaces {@code CONF()}, and a bare {@code conf} that name lookup finds missing or ambiguous, in
 * the expressions of one query. Sub-queries resolve their own.
 */
final class ConfResolver extends SqlShuttle {
  private final Supplier<SqlNode> confidence;
  private final Predicate<SqlIdentifier> isName;

  /**
   * Creates a resolver.
   *
   * @param confidence gives the replacement
   * @param isName tells whether lookup finds exactly one {@code conf}
   */
  ConfResolver(Supplier<SqlNode> confidence, Predicate<SqlIdentifier> isName) {
    this.confidence = confidence;
    this.isName = isName;
  }

  boolean meansConfidence(SqlNode node) {
    return SortKeys.isConfCall(node)
        || (SortKeys.isConfName(node) && !isName.test((SqlIdentifier) node));
  }

  SqlNode resolve(SqlNode expression) {
    return requireNonNull(expression.accept(this));
  }

  @Override
  public SqlNode visit(SqlIdentifier id) {
    return meansConfidence(id) ? confidence.get() : id;
  }

  @Override
  public SqlNode visit(SqlCall call) {
    if (meansConfidence(call)) {
      return confidence.get();
    }
    if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.LAMBDA) {
      return call;
    }
    CallCopyingArgHandler operands = new CallCopyingArgHandler(call, false);
    call.getOperator().acceptCall(this, call, true, operands);
    return operands.result();
  }
}
