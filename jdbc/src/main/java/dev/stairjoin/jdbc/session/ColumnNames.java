package dev.stairjoin.jdbc.session;

import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Guesses the columns that a query reads, before it is validated. A miss only costs time. */
final class ColumnNames extends SqlBasicVisitor<@Nullable Void> {
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private boolean unnamed;

  private ColumnNames() {}

  /** Returns null if the query reads columns that it does not name. */
  static @Nullable Set<String> in(SqlNode query) {
    ColumnNames found = new ColumnNames();
    query.accept(found);
    // A column that should make its table uncertain, and is text, deserves its warning.
    found.names.addAll(Set.of("conf", "confidence"));
    return found.unnamed ? null : found.names;
  }

  @Override
  public @Nullable Void visit(SqlIdentifier name) {
    unnamed |= name.isStar();
    names.addAll(name.names);
    return null;
  }

  @Override
  public @Nullable Void visit(SqlCall call) {
    unnamed |=
        call.getKind() == SqlKind.EXPLICIT_TABLE
            || call.getKind() == SqlKind.COLLECTION_TABLE
            || (call instanceof SqlJoin join && join.isNatural());
    return call.isCountStar() ? null : super.visit(call);
  }
}
