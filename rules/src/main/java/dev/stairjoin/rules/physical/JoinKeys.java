package dev.stairjoin.rules.physical;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.table.ColumnTable;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Picks out the equalities that can be hashed. Any other is checked like any predicate. */
final class JoinKeys {
  private JoinKeys() {}

  static boolean isKey(RexNode conjunct, Fields fields) {
    if (!conjunct.isA(SqlKind.EQUALS) || Integer.bitCount(fields.inputsOf(conjunct)) != 2) {
      return false;
    }
    List<RexNode> sides = sides(conjunct);
    return sides.stream().allMatch(side -> Integer.bitCount(fields.inputsOf(side)) == 1)
        && haveEqualCodes(sides.get(0).getType(), sides.get(1).getType());
  }

  static List<RexNode> sides(RexNode equality) {
    return ((RexCall) equality).operands.stream().map(Casts::strip).toList();
  }

  private static boolean haveEqualCodes(RelDataType a, RelDataType b) {
    ColumnType held = ColumnTable.columnType(a);
    ColumnType other = ColumnTable.columnType(b);
    if (held == ColumnType.STRING) {
      return ColumnTable.isPlainText(a) && ColumnTable.isPlainText(b);
    }
    if (SqlTypeUtil.isIntType(a) && SqlTypeUtil.isIntType(b)) {
      return (held != ColumnType.OBJECT && other != ColumnType.OBJECT)
          || a.getSqlTypeName() == b.getSqlTypeName();
    }
    return held == other
        && a.getSqlTypeName() == b.getSqlTypeName()
        && (held != ColumnType.OBJECT || SqlTypeUtil.isNumeric(a) || SqlTypeUtil.isBoolean(a));
  }
}
