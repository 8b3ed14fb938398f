package dev.stairjoin.jdbc.session;

import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a query is sure to read, before it is validated. It may miss some. */
final class TableNames {
  private final Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> defined = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  private TableNames() {}

  static Set<String> in(SqlNode query) {
    TableNames names = new TableNames();
    names.visit(query);
    names.defined.forEach(names.used::remove);
    return names.used;
  }

  private void visit(@Nullable SqlNode node) {
    if (node instanceof SqlSelect select) {
      from(select.getFrom());
    } else if (node instanceof SqlWithItem item) {
      defined.add(item.name.getSimple());
    }
    if (node instanceof SqlCall call) {
      call.getOperandList().forEach(this::visit);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(this::visit);
    }
  }

  private void from(@Nullable SqlNode node) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      used.add(name.getSimple());
    } else if (node instanceof SqlJoin join) {
      from(join.getLeft());
      from(join.getRight());
    } else if (node instanceof SqlCall alias && alias.getKind() == SqlKind.AS) {
      from(alias.operand(0));
    }
  }
}
