package dev.stairjoin.sql;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Turns calls of table functions into names that the catalog resolves, so that each is an ordinary
 * table to the validator, to views and to the rules.
 */
public final class TableCalls {
  private TableCalls() {}

  /** Replaces each call in FROM for which {@code naming} has a name. */
  public static void replaceAll(
      @Nullable SqlNode node, Function<SqlCall, @Nullable String> naming) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> replaceAll(item, naming));
    } else if (node instanceof SqlCall parent) {
      List<SqlNode> operands = parent.getOperandList();
      for (int i = 0; i < operands.size(); i++) {
        if (withoutLateral(operands.get(i)) instanceof SqlCall table
            && table.getKind() == SqlKind.COLLECTION_TABLE
            && table.operand(0) instanceof SqlCall call) {
          String name = naming.apply(call);
          if (name != null) {
            parent.setOperand(i, new Name(name, call.getParserPosition()));
            continue;
          }
        }
        replaceAll(operands.get(i), naming);
      }
    }
  }

  /** Constant arguments need no LATERAL, and the validator takes none before a name. */
  private static @Nullable SqlNode withoutLateral(@Nullable SqlNode node) {
    return node instanceof SqlCall call && call.getKind() == SqlKind.LATERAL
        ? call.operand(0)
        : node;
  }

  /**
   * A name that stays as it is. The validator would put that of the table in its place, and look it
   * up again in a subquery, where it may mean an item of WITH.
   */
  private static final class Name extends SqlIdentifier {
    Name(String name, SqlParserPos pos) {
      super(name, pos);
    }

    @Override
    public void setNames(List<String> names, @Nullable List<SqlParserPos> positions) {}

    @Override
    public SqlNode clone(SqlParserPos position) {
      return new Name(getSimple(), position);
    }
  }
}
