package dev.stairjoin.rules.table;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.SortedAccess;
import dev.stairjoin.rules.SortedTable;
import dev.stairjoin.rules.UncertainTable;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Comparison;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The collation of a scannable table, as sorted access. The first row shows one end of the column's
 * range. The other end is not seen until all is read, so the query or the table has to state it.
 *
 * @param declaredEnd the far end of a declared confidence column, else null
 * @param cutOff the value past which the query's own filter passes no row, else null
 */
record StoredOrder(
    ScannableTable table,
    long rowCount,
    RelDataTypeField field,
    ColumnOrder order,
    @Nullable Number declaredEnd,
    @Nullable Number cutOff)
    implements SortedTable {

  /** Returns a table's order by one of some columns, or null if it has none. */
  static @Nullable StoredOrder of(RelOptTable table, ImmutableBitSet columns) {
    ScannableTable rows = table.unwrap(ScannableTable.class);
    List<RelCollation> collations = table.getCollationList();
    if (rows == null || collations == null) {
      return null;
    }
    return collations.stream()
        .flatMap(collation -> collation.getFieldCollations().stream().limit(1))
        .filter(key -> columns.get(key.getFieldIndex()) && key.direction != Direction.CLUSTERED)
        .findFirst()
        .map(key -> of(table, rows, key))
        .orElse(null);
  }

  private static StoredOrder of(RelOptTable table, ScannableTable rows, RelFieldCollation key) {
    RelDataTypeField field = table.getRowType().getFieldList().get(key.getFieldIndex());
    boolean descending = key.direction.isDescending();
    NullDirection nulls =
        key.nullDirection == NullDirection.UNSPECIFIED
            ? key.direction.defaultNullDirection()
            : key.nullDirection;
    UncertainTable uncertain = table.unwrap(UncertainTable.class);
    boolean probability =
        uncertain != null
            && uncertain.confidenceColumn().equals(field.getName())
            && Casts.isDouble(field.getType());
    return new StoredOrder(
        rows,
        (long) table.getRowCount(),
        field,
        new ColumnOrder(field.getIndex(), descending, nulls == NullDirection.FIRST),
        probability ? Double.valueOf(descending ? 0 : 1) : null,
        null);
  }

  /** Takes a cut-off from the conditions on a scan of some of the table's columns. */
  StoredOrder narrowedBy(List<RexNode> conjuncts, List<Integer> columns) {
    return conjuncts.stream()
        .map(conjunct -> cutOff(conjunct, columns))
        .filter(Objects::nonNull)
        .findFirst()
        .map(value -> new StoredOrder(table, rowCount, field, order, declaredEnd, value))
        .orElse(this);
  }

  @Override
  public SortedAccess sortedAccess(DataContext context) {
    return new StoredRows(this, table.scan(context));
  }

  String describe() {
    String stored = "stored by " + field.getName() + (order.descending() ? " DESC" : " ASC");
    return cutOff == null ? stored : stored + " as far as " + cutOff;
  }

  private @Nullable Number cutOff(RexNode conjunct, List<Integer> columns) {
    Comparison test = Comparison.of(conjunct);
    if (test == null
        || test.isLowerBound() != order.descending()
        || !(Casts.strip(test.value()) instanceof RexInputRef ref)
        || columns.get(ref.getIndex()) != order.column()
        || !(Casts.stripToDouble(test.constant()) instanceof RexLiteral literal)) {
      return null;
    }
    ColumnType type = ColumnTable.columnType(field.getType());
    ColumnType given = ColumnTable.columnType(literal.getType());
    if (type == ColumnType.DOUBLE) {
      return literal.getValueAs(Double.class);
    } else if (type == ColumnType.LONG && (given == type || given == ColumnType.INT)) {
      return literal.getValueAs(Long.class);
    }
    return type == ColumnType.INT && given == type ? literal.getValueAs(Integer.class) : null;
  }
}
